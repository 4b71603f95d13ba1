function pairs(listed: string): [string, string][] {
  return listed
    .trim()
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]);
}

const GREEK = pairs(`
  alpha:α beta:β gamma:γ delta:δ epsilon:ε zeta:ζ eta:η theta:θ kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ
  tau:τ phi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Sigma:Σ Phi:Φ Omega:Ω`);

/** What a command with no argument prints. */
export const TEX_SYMBOLS = new Map([
  ...GREEK,
  ...pairs(`
    varepsilon:ε varphi:φ times:× cdot:· pm:± mp:∓ le:≤ leq:≤ leqslant:≤ ge:≥ geq:≥ geqslant:≥ lt:< gt:> ll:≪ gg:≫ ne:≠
    neq:≠ approx:≈ simeq:≈ sim:∼ propto:∝ infty:∞ sum:∑ int:∫ partial:∂ sqrt:√ to:→ rightarrow:→ in:∈ mid:| circ:°
    degree:° textdegree:° celsius:°C degreeCelsius:°C percent:% textpm:± texttimes:× textminus:− textless:< textgreater:>
    textmu:μ textendash:– textemdash:— ldots:… dots:… cdots:… S:§ AA:Å aa:å ae:æ o:ø O:Ø ss:ß l:ł i:i LaTeX:LaTeX TeX:TeX
    log:log ln:ln exp:exp min:min max:max sin:sin cos:cos per:/ kilo:k milli:m micro:μ nano:n centi:c gram:g kilogram:kg
    metre:m meter:m second:s minute:min hour:h litre:L liter:L mole:mol kelvin:K hertz:Hz squared:² cubed:³`),
  ...['quad', 'qquad', 'and', 'newline', 'hfill', 'space', 'newblock'].map((name): [string, string] => [
    name,
    ' ',
  ]),
]);

/** What a name prints in Typst's maths. */
export const TYPST_SYMBOLS = new Map([
  ...GREEK,
  ...pairs(`
    times:× dot:· dot.op:· dot.c:· plus.minus:± minus:− approx:≈ tilde:∼ lt:< gt:> lt.eq:≤ gt.eq:≥ eq:= eq.not:≠
    degree:° percent:% infinity:∞ oo:∞ sum:∑ sqrt:√ prop:∝ thin:\u2009`),
]);

/** The combining mark of each accent, as in `\\'e`. */
export const TEX_ACCENTS = new Map(
  Object.entries({
    "'": '\u0301',
    '`': '\u0300',
    '^': '\u0302',
    '"': '\u0308',
    '~': '\u0303',
    c: '\u0327',
    v: '\u030C',
  }),
);
