// Runs before the first paint, so the page never flashes in another theme.
const { theme, variant, accent, zoom } = JSON.parse(localStorage.getItem('benchtop.look') ?? '{}');
Object.assign(document.documentElement.dataset, {
  theme: theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'),
  variant: variant ?? 'standard',
  accent: accent ?? 'blue',
});
document.documentElement.style.setProperty('--zoom', zoom ?? 1);
