export const PAGE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#fff, #17181b);
  --inset: light-dark(#f6f7f8, #202226);
  --text: light-dark(#1c1e21, #e6e7e9);
  --quiet: light-dark(#5f656d, #a0a5ad);
  --line: light-dark(#e0e2e6, #33363c);
  --accent: light-dark(#1f5fc4, #84b1f7);
  --good: light-dark(#17703c, #6fcf97);
  --doubt: light-dark(#8f5a00, #e8b657);
}
* { box-sizing: border-box; }
body {
  max-width: 860px; margin: 0 auto; padding: 48px 20px 64px; overflow-wrap: anywhere;
  background: var(--page); color: var(--text); font: 15px/1.6 system-ui, sans-serif;
}
h1 { margin: 0 0 8px; font-size: 28px; line-height: 1.25; }
h2 { margin: 44px 0 12px; font-size: 19px; }
h3 { margin: 0; font-size: 15px; }
p { margin: 8px 0; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre { font: 12.5px/1.55 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: 12px 0; padding: 10px 12px; border-radius: 6px; background: var(--inset); white-space: pre-wrap; }
article { margin: 12px 0; padding: 16px; border: 1px solid var(--line); border-radius: 8px; break-inside: avoid; }
article:target { border-color: var(--accent); }
article > header { display: flex; flex-wrap: wrap; gap: 4px 12px; align-items: baseline; }
article > header h3 { margin-right: auto; }
article > :last-child { margin-bottom: 0; }
img { display: block; max-width: 100%; max-height: 520px; margin: 12px auto; border-radius: 4px; background: #fff; }
dl { display: grid; grid-template-columns: 104px 1fr; gap: 4px 12px; margin: 12px 0; font-size: 14px; }
dt { color: var(--quiet); }
dd { margin: 0; }
ul { margin: 0; padding: 0; list-style: none; }
summary { cursor: pointer; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 6px 12px 6px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; }
th { color: var(--quiet); font-weight: 500; }
td:first-child { width: 36%; }
td:nth-child(2) { white-space: nowrap; }
td code { font-size: 11px; color: var(--quiet); }
.quiet { color: var(--quiet); font-size: 13px; }
.good, .doubt { font-size: 13px; }
.good { color: var(--good); }
.doubt { color: var(--doubt); }
@media (max-width: 520px) { dl { grid-template-columns: 1fr; gap: 0; } dd { margin-bottom: 8px; } }
`;
