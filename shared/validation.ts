interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

const ISSUES_SHOWN = 3;

/** A schema's complaints as one line: `port: Too big; name: Required`. */
export function describeIssues(issues: readonly Issue[]): string {
  return issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path = [], message }) => {
      const field = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
      return field ? `${field}: ${message}` : message;
    })
    .join('; ');
}
