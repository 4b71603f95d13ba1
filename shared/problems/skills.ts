import type { ProblemDefinitions } from './definition.ts';

export const skillProblems = {
  skillUnknown: {
    kind: 'NOT_FOUND',
    text: 'There is no skill or pinned server "{{name}}". `benchtop skill ls` lists them.',
  },
  skillAmbiguous: {
    kind: 'CONFLICT',
    text: '"{{name}}" could mean several. Give one of these instead: {{ids}}.',
  },
  skillMalformed: {
    kind: 'BAD_REQUEST',
    text: '{{file}} cannot be used: {{detail}}. It needs a `name` and a `description` between two lines of ---.',
  },
  skillLinkEscapes: {
    kind: 'BAD_REQUEST',
    text: 'The link {{path}} does not lead to a file or folder within {{within}}. Put a copy in its place.',
  },
  skillTooLarge: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: '{{path}} holds more than {{limit}}, which is the limit. Choose a smaller folder, or keep its data elsewhere.',
  },
  skillUntrusted: {
    kind: 'FORBIDDEN',
    text: '"{{name}}" is a skill of a folder that you have not trusted. Choose Trust settings in the project\'s menu.',
  },
  skillNotRemovable: {
    kind: 'CONFLICT',
    text: '"{{name}}" was not installed from git, so Benchtop does not delete it. Switch it off instead. Its files are in {{folder}}.',
  },
  skillNotPinned: {
    kind: 'CONFLICT',
    text: '"{{name}}" was not installed from git, so it has no commit to review or update. Enable or disable it instead.',
  },
  serverHasNoSwitch: {
    kind: 'CONFLICT',
    text: '"{{name}}" is a server. Switch it on or off in Settings → Connectors.',
  },
  pinnedServerUnknown: {
    kind: 'NOT_FOUND',
    text: 'No server "{{name}}" is installed. Install it from git in Settings → Skills.',
  },
  pinNotApproved: {
    kind: 'FORBIDDEN',
    text: '"{{name}}" is {{trust}}, and cannot be used until you approve it. Review it in Settings → Skills, or with `benchtop skill review {{name}}`.',
  },
  pinBlocked: {
    kind: 'FORBIDDEN',
    text: 'The scan blocks "{{name}}" for what is in {{where}}, so it cannot be approved. Ask its author to take that out, and update to the new commit.',
  },
  pinChanged: {
    kind: 'CONFLICT',
    text: 'The files of "{{name}}" are no longer those of its commit, so it is not approved. To keep any edits, copy them from {{folder}}. Then restore it in Settings → Skills, or with `benchtop skill restore {{name}}`.',
  },
  pinRevisionDiffers: {
    kind: 'CONFLICT',
    text: '"{{name}}" is at revision {{revision}}, which is not the one that you named. Review it again.',
  },
  pinRevisionNeeded: {
    kind: 'BAD_REQUEST',
    text: 'Nothing was approved. Once you have read it, run `benchtop skill approve {{name}} --revision {{revision}}`.',
  },
  pinNameTaken: {
    kind: 'CONFLICT',
    text: '"{{name}}" is already installed from {{from}}. Remove that one first.',
  },
  pinNameRepeated: {
    kind: 'CONFLICT',
    text: '{{path}} was left out, since {{other}} is also named "{{name}}". To have it instead, install its folder alone.',
  },
  gitMissing: {
    kind: 'CONFLICT',
    text: 'Installing from a repository needs git, which was not found. Install git, and try again.',
  },
  gitAddressUnsafe: {
    kind: 'BAD_REQUEST',
    text: 'That is not an address that Benchtop installs from. Use https://, SSH, or the whole path of a repository on this machine.',
  },
  gitAddressHasSecret: {
    kind: 'BAD_REQUEST',
    text: 'The address holds a user name, password or token, which would be stored. For a private repository use SSH, or clone it yourself and give the path.',
  },
  gitFailed: {
    kind: 'BAD_GATEWAY',
    text: 'git could not read {{url}}: {{detail}}. Check the address and your connection. A private repository needs SSH.',
  },
  gitDownloadTooLarge: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'The download from {{url}} passed {{limit}}, and was stopped. Put the skill in a repository of its own.',
  },
  commitNotExact: {
    kind: 'BAD_REQUEST',
    text: 'Benchtop installs only an exact commit of 40 characters, which cannot change later. {{ref}} is now {{commit}}; give that to pin it.',
  },
  refUnknown: {
    kind: 'NOT_FOUND',
    text: '{{url}} has no branch or tag "{{ref}}". Check its spelling, or give all 40 characters of a commit.',
  },
  commitUnknown: {
    kind: 'NOT_FOUND',
    text: '{{url}} has no commit {{commit}}. Check that it is a commit of this repository, and has been pushed.',
  },
  repositoryLacksFolder: {
    kind: 'NOT_FOUND',
    text: 'That commit has no files in "{{path}}". Give a folder from the root of the repository, or none for all of it.',
  },
  repositoryHasSubmodule: {
    kind: 'BAD_REQUEST',
    text: 'Nothing was installed: {{path}} is a submodule, whose files are not in this commit. Choose a folder without one, or install its own repository.',
  },
  repositoryLinkEscapes: {
    kind: 'BAD_REQUEST',
    text: 'Nothing was installed: the link {{path}} points to {{target}}, which is outside the repository, missing, or a loop. Choose a folder without it, or ask its author to mend it.',
  },
  repositoryNameUnsafe: {
    kind: 'BAD_REQUEST',
    text: 'Nothing was installed: the name {{path}} could lead out of its folder, or cannot be used on every system. Choose a folder without it, or ask its author to rename it.',
  },
  repositoryNamesCollide: {
    kind: 'BAD_REQUEST',
    text: 'Nothing was installed: {{path}} and {{other}} would be one file on Windows and macOS. Choose a folder without them, or ask its author to rename one.',
  },
  pluginFolderTaken: {
    kind: 'CONFLICT',
    text: '{{path}} is not empty, and is no earlier export. Name a new folder with --output.',
  },
} as const satisfies ProblemDefinitions;
