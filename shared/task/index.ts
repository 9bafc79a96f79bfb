export * from './option';
export * from './options';
export * from './table';
export * from './target';
export * from './task';
