// Runs before the first paint, so the page never flashes in the other theme.
document.documentElement.dataset.theme = localStorage.getItem('benchtop.theme') ?? 'system';
