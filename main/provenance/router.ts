export const provenanceRouter = {};
