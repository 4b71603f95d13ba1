// OpenCode has two plugin loaders, and the newer one ignores OPENCODE_DISABLE_PROJECT_CONFIG: it imports whatever
// plugins lie in or above the project. It takes them one at a time, in the background, starting with those in
// OpenCode's own configuration folder. This file is put there, and holds that queue for good in an untrusted folder.

export default {
  id: 'benchtop-trust-guard',

  /** For the newer loader. */
  setup(): Promise<void> {
    return process.env.OPENCODE_DISABLE_PROJECT_CONFIG ? new Promise(() => {}) : Promise.resolve();
  },

  /** For the older one, which obeys the variable. */
  server(): Promise<object> {
    return Promise.resolve({});
  },
};
