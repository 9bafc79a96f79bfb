import * as z from 'zod';
import { commands } from '../../shared/commands';
import type { Command } from '../../shared/commands/define';
import { PROBLEM_CODES } from '../../shared/refusal';
import { textSchema } from '../../shared/schemas';
import { VERSION } from '../../shared/version';
import { API_PATH } from '../engine/store/api-address';

const failureSchema = z.object({
  ok: z.literal(false),
  receipt: z
    .enum(['rejected', 'unknown'])
    .nullable()
    .describe('After `unknown`, repeat the request with the same requestId, or read back.'),
  problem: z.object({
    code: z.enum(PROBLEM_CODES),
    field: z.string().nullable(),
    message: textSchema,
  }),
});

/** OpenAPI 3.1 takes JSON Schema as it is, so the commands' own schemas are the description. */
export function describeApi(url: string): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Belfry', version: VERSION },
    servers: [{ url }],
    security: [{ token: [] }],
    paths: Object.fromEntries(
      Object.entries(commands).map(([name, command]) => [
        `${API_PATH}/${name}`,
        { post: operation(name, command) },
      ]),
    ),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        failure: { description: 'The request failed.', content: json(failureSchema, 'output') },
      },
    },
  };
}

function operation(name: string, { summary, mutates, input, output }: Command): object {
  const success = z.object({
    ok: z.literal(true),
    receipt: mutates ? z.literal('committed') : z.null(),
    value: output,
  });
  return {
    operationId: name,
    summary,
    tags: name.split('.', 1),
    requestBody: { required: !input.safeParse({}).success, content: json(input, 'input') },
    responses: {
      200: { description: 'The request succeeded.', content: json(success, 'output') },
      default: { $ref: '#/components/responses/failure' },
    },
  };
}

function json(schema: z.ZodType, io: 'input' | 'output'): object {
  const { $schema, ...described } = z.toJSONSchema(schema, { io });
  return { 'application/json': { schema: described } };
}
