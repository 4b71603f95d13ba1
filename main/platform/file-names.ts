const MAX_NAME_BYTES = 255;
const NOT_ON_WINDOWS = /[<>:"|?*\\]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Whether a new file can have this name, and be found by it afterwards. */
export function isUsableName(name: string, platform: NodeJS.Platform = process.platform): boolean {
  if (/^\.{0,2}$|^\s+$|\p{Cc}/u.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES) return false;
  return platform !== 'win32' || !NOT_ON_WINDOWS.test(name);
}
