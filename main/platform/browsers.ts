// Where each system keeps the browsers that are built on Chromium.
import type { Environment } from './environment.ts';
import { homeOf } from './installations.ts';
import { pathsOf } from './paths.ts';

const LINUX = {
  programs: [
    'google-chrome',
    'google-chrome-stable',
    'microsoft-edge',
    'brave-browser',
    'chromium',
    'chromium-browser',
    'chromium-headless-shell',
  ],
  data: ['google-chrome', 'microsoft-edge', 'BraveSoftware/Brave-Browser', 'chromium'],
};
const MAC = {
  apps: ['Google Chrome', 'Microsoft Edge', 'Brave Browser', 'Chromium'],
  data: ['Google/Chrome', 'Microsoft Edge', 'BraveSoftware/Brave-Browser', 'Chromium'],
};
const WINDOWS = {
  'Google/Chrome': 'chrome.exe',
  'Microsoft/Edge': 'msedge.exe',
  'BraveSoftware/Brave-Browser': 'brave.exe',
  Chromium: 'chrome.exe',
};

/** Chromium refuses to start with its sandbox as root. */
export const CAN_SANDBOX_BROWSER = process.getuid?.() !== 0;

/** Paths, or names to look for on PATH, in order of preference. */
export function browserPrograms(environment: Environment, platform = process.platform): string[] {
  const paths = pathsOf(platform);
  if (platform === 'darwin') {
    const folders = ['/Applications', paths.join(homeOf(environment), 'Applications')];
    return MAC.apps.flatMap((app) => folders.map((folder) => `${folder}/${app}.app/Contents/MacOS/${app}`));
  }
  if (platform !== 'win32') return LINUX.programs;
  const folders = ['ProgramFiles', 'ProgramFiles(x86)', 'LOCALAPPDATA'].flatMap(
    (name) => environment[name] ?? [],
  );
  return Object.entries(WINDOWS).flatMap(([maker, program]) =>
    folders.map((folder) => paths.join(folder, maker, 'Application', program)),
  );
}

/** Those of the user's own browsers. */
export function browserDataFolders(environment: Environment, platform = process.platform): string[] {
  const paths = pathsOf(platform);
  const home = homeOf(environment);
  if (platform === 'darwin') {
    return MAC.data.map((name) => paths.join(home, 'Library/Application Support', name));
  }
  if (platform === 'win32') {
    const local = environment.LOCALAPPDATA || paths.join(home, 'AppData/Local');
    return Object.keys(WINDOWS).map((maker) => paths.join(local, maker, 'User Data'));
  }
  const configuration = environment.XDG_CONFIG_HOME || paths.join(home, '.config');
  return LINUX.data.map((name) => paths.join(configuration, name));
}
