// Local servers take stand-in keys such as "ollama". Masking those would garble ordinary text.
const MIN_SECRET_LENGTH = 12;
const MASK = '[hidden]';

export type Mask = <Value>(value: Value) => Value;

/** Hides the given secrets in every string of a JSON value, before it is stored or sent. */
export function maskOf(secrets: readonly string[]): Mask {
  const masked = secrets.filter((secret) => secret.length >= MIN_SECRET_LENGTH);
  const hide = (text: string): string => masked.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  return (value) => {
    if (masked.length === 0) return value;
    const json = JSON.stringify(value, (_name, field: unknown) =>
      typeof field === 'string' ? hide(field) : field,
    );
    return JSON.parse(json) as typeof value;
  };
}
