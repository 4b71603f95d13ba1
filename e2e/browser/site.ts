import { text } from 'node:stream/consumers';
import { serve } from '../support/data-services.ts';

export const PASSWORD = 'tr0ub4dor &3';

export function tableOf(from: number, count: number): string {
  const rows = Array.from({ length: count }, (_, at) => from + at).map(
    (number) =>
      `<tr><td>S${number}</td><td>${(number * 1.25).toFixed(2)}</td><td>lake ${number % 7}</td></tr>`,
  );
  return `<table><tr><th>Sample</th><th>Nitrate</th><th>Site</th></tr>${rows.join('')}</table>`;
}

const SIGN_IN = `<title>Sign in</title><meta name="viewport" content="width=device-width">
  <body style="font:16px sans-serif;margin:24px"><h1>Lake samples</h1><form method="post" action="/sign-in">
  <p><label>Name <input name="name"></label><p><label>Password <input name="password" type="password"></label>
  <p><button type="button" onclick="this.form.password.type='text'">Show password</button> <button>Sign in</button></form>`;

/** A lab's portal, on loopback. `pages` are served to anyone, and the samples only after a sign-in. */
export async function startSite(pages: Record<string, string> = {}) {
  const received: string[] = [];
  const site = await serve(({ pathname, searchParams }, response, request) => {
    const go = (location: string) => response.writeHead(303, { location }).end();
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (pathname in pages) return pages[pathname];
    if (pathname === '/never') return response;
    if (pathname === '/paper.pdf') {
      return response.setHeader('content-type', 'application/pdf').end('%PDF-1.1');
    }
    if (pathname === '/redirect') return go(searchParams.get('to'));
    if (request.method === 'POST') {
      void text(request).then((body) => {
        received.push(body);
        const isRight = new URLSearchParams(body).get('password') === PASSWORD;
        if (isRight) response.setHeader('set-cookie', 'member=1; Max-Age=3600');
        go(isRight ? '/samples' : '/');
      });
      return response;
    }
    if (!request.headers.cookie?.includes('member=1')) return SIGN_IN;
    if (pathname.endsWith('.txt')) return response.setHeader('content-type', 'text/plain').end('depth 12\n');
    const page = Number(searchParams.get('page') ?? 1);
    const next = page < 3 ? `<a href="/samples?page=${page + 1}">Next</a>` : '';
    return `<title>Samples</title><body style="font:16px sans-serif;margin:24px"><h1>Samples, page ${page}</h1>
      ${tableOf(page * 4 - 3, 4)}${next} <a href="/notes.txt?token=t0p">Notes</a>`;
  });
  return { ...site, host: new URL(site.origin).host, received };
}
