import type * as z from 'zod';
import type { tokenUsageSchema } from './schemas';

export type TokenUsage = z.output<typeof tokenUsageSchema>;

export const NO_TOKENS: TokenUsage = { input: 0, output: 0, cached: 0 };

export const scaleTokens = (tokens: TokenUsage, factor: number): TokenUsage => ({
  input: tokens.input * factor,
  output: tokens.output * factor,
  cached: tokens.cached * factor,
});

export const addTokens = (a: TokenUsage, b: TokenUsage): TokenUsage => ({
  input: a.input + b.input,
  output: a.output + b.output,
  cached: a.cached + b.cached,
});

export const totalTokens = (usage: TokenUsage): number => usage.input + usage.output + usage.cached;
