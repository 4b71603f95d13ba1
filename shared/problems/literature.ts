import type { ProblemDefinitions } from './definition.ts';

export const literatureProblems = {
  identifierInvalid: {
    kind: 'BAD_REQUEST',
    text: '"{{id}}" is not a DOI, a PMID, a PMCID or an arXiv id. Give one such as 10.7554/eLife.01567, or search by words.',
  },
  workNotFound: {
    kind: 'NOT_FOUND',
    text: '{{id}} does not exist, says {{name}}. Check it for a typing mistake, or search by the title.',
  },
  workWithoutRecord: {
    kind: 'BAD_GATEWAY',
    text: '{{id}} exists, but no source that answered has its record. Import it as BibTeX or RIS from {{url}}.',
  },
  couldNotAsk: {
    kind: 'BAD_GATEWAY',
    text: 'Nothing is known about "{{query}}", because the sources could not be asked. {{detail}}',
  },
  partlyAsked: {
    kind: 'BAD_GATEWAY',
    text: '{{names}} could not be asked, so a retraction may have been missed. Check for retractions again later.',
  },
  sourceCannot: {
    kind: 'BAD_REQUEST',
    text: '{{name}} does not answer this kind of question. Choose among: {{known}}.',
  },
  noSourceOn: {
    kind: 'FORBIDDEN',
    text: 'Every source that could answer is switched off. Turn one on under Settings → Sources, or with `benchtop source on`.',
  },
  searchUnknown: {
    kind: 'NOT_FOUND',
    text: 'This project has no snapshot {{id}}. Search again.',
  },
  searchTooLong: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'A search stops at {{limit}} works. Narrow it.',
  },
  linksWithheld: {
    kind: 'BAD_GATEWAY',
    text: '{{name}} may not give this list, because the publisher withholds it. Look at the work itself.',
  },
  pickUnknown: {
    kind: 'BAD_REQUEST',
    text: 'That search has {{count}} works, and so no number {{number}}. Look at it again.',
  },
  entryUnknown: {
    kind: 'NOT_FOUND',
    text: 'The library has no entry {{key}}. List it to see its keys.',
  },
  libraryFull: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'A library holds at most {{limit}} entries, so nothing was added. Import fewer, or use another project.',
  },
  libraryDamaged: {
    kind: 'CONFLICT',
    text: 'Line {{line}} of {{path}} is not a library entry ({{detail}}). Mend or delete that line; nothing was changed.',
  },
  keyShared: {
    kind: 'CONFLICT',
    text: 'Line {{line}} of {{path}} gives the key {{key}} to a second work, as can happen in a merge. Change it in the lines of that work, and wherever you cite it.',
  },
  referencesUnreadable: {
    kind: 'BAD_REQUEST',
    text: '{{path}} holds no BibTeX or RIS entry, and is no PDF. Export it again in one of those formats, as UTF-8.',
  },
  referencesInMedline: {
    kind: 'BAD_REQUEST',
    text: "{{path}} is in PubMed's own format. Import its PMIDs instead, or save it as RIS from a reference manager.",
  },
  referenceSkipped: {
    kind: 'BAD_REQUEST',
    text: 'A part of {{path}} could not be read: {{detail}}. Mend it, and import the file again.',
  },
  keyTaken: {
    kind: 'CONFLICT',
    text: 'The entry {{wanted}} has the key {{key}} in this library. Cite it by that one.',
  },
  keyClashes: {
    kind: 'CONFLICT',
    text: 'The key {{wanted}} in references.bib is taken in the library, or cannot be used. Change it to {{key}} there and wherever you cite that work, and import the file again.',
  },
  bibliographyForeign: {
    kind: 'CONFLICT',
    text: 'references.bib was written or edited by somebody else, so it was not updated. Import it into the library, which then keeps it up to date.',
  },
  pdfNotIdentified: {
    kind: 'CONFLICT',
    text: '{{path}} could not be matched to a record, so {{key}} has only its name as a title. Import its record, add the PDF to that, and remove {{key}}.',
  },
  pdfHasNoText: {
    kind: 'CONFLICT',
    text: '{{path}} holds no text, and is probably a scan. It is kept, but cannot be searched until it has been through OCR.',
  },
  entryWithoutIdentifier: {
    kind: 'BAD_REQUEST',
    text: '{{key}} has no DOI, PMID or arXiv id, so no source can be asked about it. Search for its title, and import that record.',
  },
  identifierOfAnother: {
    kind: 'CONFLICT',
    text: '{{key}} has the identifier {{id}}, which belongs to another work: "{{title}}". Mend it in references.bib, and import that file.',
  },
  noOpenCopy: {
    kind: 'NOT_FOUND',
    text: 'No source knows of an open-access copy of {{key}}. If you have its PDF, add that to the entry.',
  },
  fullTextNotFetched: {
    kind: 'BAD_GATEWAY',
    text: 'An open-access copy of {{key}} could not be fetched. {{detail}}',
  },
} as const satisfies ProblemDefinitions;
