import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findProgram } from '../../main/platform/processes.ts';

interface Requirement {
  /** The Debian packages that provide it. */
  packages: string[];
  isMet: () => boolean;
}

export function findChromium(): string | undefined {
  // The shell has no browser around the page, and so starts in a fraction of the time.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  return (
    process.env.BENCHTOP_TEST_CHROMIUM ?? names.map((name) => findProgram(name, process.env)).find(Boolean)
  );
}

function succeeds(program: string, ...args: string[]): () => boolean {
  return () => spawnSync(program, args, { env: { PATH: '/usr/bin:/bin' }, stdio: 'ignore' }).status === 0;
}

/** The system programs that some suites need. `npm test` installs the missing ones where it can. */
export const REQUIREMENTS = {
  chromium: { packages: ['chromium-headless-shell'], isMet: () => findChromium() !== undefined },
  // The shell has no downloads of its own.
  wholeChromium: { packages: ['chromium'], isMet: () => findProgram('chromium', process.env) !== undefined },
  desktop: {
    packages: ['xvfb', 'dbus-daemon', 'at-spi2-core', 'python3-gi', 'gir1.2-gtk-3.0'],
    isMet: succeeds(
      'sh',
      '-c',
      'command -v Xvfb dbus-daemon && test -e /usr/share/dbus-1/services/org.a11y.Bus.service && ' +
        `python3 -c 'import gi; gi.require_version("Gtk", "3.0")'`,
    ),
  },
  git: { packages: ['git'], isMet: succeeds('git', '--version') },
  python: { packages: ['python3'], isMet: succeeds('python3', '--version') },
  pandas: {
    packages: ['python3-pandas', 'python3-matplotlib'],
    isMet: succeeds(
      'python3',
      '-c',
      'from importlib.util import find_spec; assert find_spec("pandas") and find_spec("matplotlib")',
    ),
  },
  skillLibraries: {
    packages: ['python3-scipy', 'python3-docx', 'python3-openpyxl', 'python3-pypdf'],
    isMet: succeeds(
      'python3',
      '-c',
      'from importlib.util import find_spec; assert all(map(find_spec, ["scipy", "docx", "openpyxl", "pypdf"]))',
    ),
  },
  r: { packages: ['r-base-core'], isMet: succeeds('Rscript', '--version') },
  ipykernel: {
    packages: ['python3-ipykernel', 'python3-nbformat'],
    isMet: succeeds(
      'python3',
      '-c',
      'from importlib.util import find_spec; assert find_spec("ipykernel") and find_spec("nbformat")',
    ),
  },
  irkernel: {
    packages: ['r-cran-irkernel'],
    isMet: succeeds('Rscript', '-e', 'find.package("IRkernel")'),
  },
  curl: { packages: ['curl'], isMet: succeeds('curl', '--version') },
  jq: { packages: ['jq'], isMet: succeeds('jq', '--version') },
  openssl: { packages: ['openssl'], isMet: succeeds('openssl', 'version') },
  make: { packages: ['make'], isMet: succeeds('make', '--version') },
  cc: { packages: ['gcc', 'libc6-dev'], isMet: succeeds('cc', '--version') },
  bubblewrap: { packages: ['bubblewrap'], isMet: succeeds('bwrap', '--version') },
  nginx: { packages: ['nginx'], isMet: succeeds('/usr/sbin/nginx', '-v') },
  ssh: {
    packages: ['openssh-server', 'openssh-client'],
    isMet: () => existsSync('/usr/sbin/sshd') && succeeds('ssh', '-V')(),
  },
  slurm: {
    packages: ['slurmctld', 'slurmd', 'slurm-client', 'munge'],
    isMet: () =>
      ['sbin/slurmctld', 'sbin/slurmd', 'sbin/munged', 'bin/sbatch'].every((name) =>
        existsSync(`/usr/${name}`),
      ),
  },
  latex: {
    packages: ['texlive-latex-base', 'latexmk'],
    isMet: () => succeeds('latexmk', '-v')() && succeeds('kpsewhich', 'graphicx.sty')(),
  },
  poppler: { packages: ['poppler-utils'], isMet: succeeds('pdftotext', '-v') },
  vim: { packages: ['vim'], isMet: succeeds('vim', '--version') },
  ps: { packages: ['procps'], isMet: succeeds('ps', '-A') },
  strace: { packages: ['strace'], isMet: succeeds('strace', '-V') },
} satisfies Record<string, Requirement>;

/** For `describe.skipIf(lacks('chromium'))`. Under CI nothing is skipped: a missing program fails the suite. */
export function lacks(...names: (keyof typeof REQUIREMENTS)[]): boolean {
  const missing = names.filter((name) => !REQUIREMENTS[name].isMet());
  if (missing.length > 0 && process.env.CI === 'true') throw new Error(`CI needs ${missing.join(' and ')}.`);
  return missing.length > 0;
}

/** Why a test cannot mount a tmpfs of its own here. No package mends that, so it fails nothing under CI. */
export function whyNoSmallDisks(): string | undefined {
  const trial = 'mount -t tmpfs small /mnt && command -v nsenter';
  return succeeds('unshare', '-Urm', 'sh', '-c', trial)()
    ? undefined
    : 'this machine allows no tmpfs in a user namespace, or lacks unshare or nsenter.';
}
