export const PAGE_SCHEME = 'belfry-page';
export const PAGE_ORIGIN = `${PAGE_SCHEME}://window`;
