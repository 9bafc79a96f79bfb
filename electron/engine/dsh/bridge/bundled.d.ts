/** The build gives a module with all that it imports, as one text, for this suffix. */
declare module '*?bundled' {
  const source: string;
  export default source;
}
