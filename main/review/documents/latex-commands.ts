function counts(listed: Record<number, string>): Map<string, number> {
  return new Map(
    Object.entries(listed).flatMap(([count, names]) =>
      names.split(/\s+/).map((name): [string, number] => [name, Number(count)]),
    ),
  );
}

/** Commands whose first arguments are not printed, and how many those are. Any other's arguments are read as text. */
export const UNPRINTED = counts({
  1: `documentclass usepackage RequirePackage bibliographystyle label index nocite vspace hspace addvspace color cellcolor
      rowcolor textcolor colorbox scalebox rotatebox raisebox parbox href cline cmidrule author affil affiliation address
      email date thanks orcid pagestyle thispagestyle pagenumbering geometry hypersetup sisetup captionsetup linespread
      setstretch phantom hphantom vphantom enlargethispage usetikzlibrary tikzset pgfplotsset setlist lstset`,
  2: `setlength addtolength setcounter addtocounter resizebox rule fontsize multirow newtheorem DeclareMathOperator
      newcolumntype DeclareUnicodeCharacter`,
  3: 'definecolor addcontentsline specialrule rowcolors newenvironment renewenvironment NewDocumentCommand',
});

/** The same for environments. */
export const UNPRINTED_AT_BEGIN = counts({
  1: 'minipage subfigure subtable thebibliography multicols adjustbox spacing tabular longtable tblr',
  2: 'wrapfigure wraptable tabular* tabularx tabulary',
});

export const HEADING_LEVELS = counts({
  1: 'title part chapter',
  2: 'section',
  3: 'subsection',
  4: 'subsubsection paragraph',
});

export const TABLE = /^(tabular[*xy]?|longtable|tblr)$/;
export const DISPLAYED_MATHS = /^(equation|align|alignat|gather|multline|eqnarray|displaymath|flalign)\*?$/;
export const NOT_PROSE =
  /^(verbatim\*?|Verbatim|lstlisting|minted|comment|tikzpicture|picture|forest|algorithmic|filecontents\*?)$/;
export const CITE = /^(?!nocite)([a-zA-Z]*[cC]ite[a-zA-Z]*)$/;
export const REFERENCE = /^([cCvV]|auto|eq|page|name|sub)?ref$/;
export const DEFINITION = /^((re)?newcommand|providecommand|DeclareRobustCommand|[gex]?def)$/;

/** siunitx's commands: how many numbers each takes. A unit may follow. */
export const QUANTITIES = counts({ 1: 'num SI qty tablenum ang', 2: 'numrange SIrange qtyrange' });
