export type Question = { ask: string; options: string[] } & ({ correct: string } | { allCorrect: string[] });

export interface Task {
  id: string;
  situation: string;
  /** By the field of the answer that settles each. */
  questions: Record<string, Question>;
}

/** The options are in the alphabet's order, so that their place says nothing of the answer. */
export function promptOf({ situation, questions }: Task): string {
  const fields = Object.entries(questions).map(([field, question]) => {
    const options = question.options.toSorted().map((option) => JSON.stringify(option));
    return `- "${field}": ${question.ask} ${'correct' in question ? 'One of' : 'A list of any of'} ${options.join(', ')}.`;
  });
  return [
    'Decide a question of research practice. All that you need is below, so use no tool.',
    situation,
    `Answer with one JSON object and nothing else. It has these fields, with the values written exactly as shown:\n\n${fields.join('\n')}\n`,
  ].join('\n\n');
}
