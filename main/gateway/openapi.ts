import { OpenAPIGenerator } from '@orpc/openapi';
import { ZodToJsonSchemaConverter } from '@orpc/zod/zod4';
import { contract } from '../../shared/api/contract.ts';
import { API_PREFIX } from '../../shared/api/transport.ts';
import { ProblemReportSchema } from '../../shared/domain/common.ts';
import { VERSION } from '../../shared/version.ts';

export function describeApi(): Promise<object> {
  return new OpenAPIGenerator({ schemaConverters: [new ZodToJsonSchemaConverter()] }).generate(contract, {
    info: { title: 'Benchtop', version: VERSION },
    servers: [{ url: API_PREFIX }],
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    commonSchemas: { Problem: { schema: ProblemReportSchema }, UndefinedError: { error: 'UndefinedError' } },
  });
}
