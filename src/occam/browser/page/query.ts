// Finds the sections that have every word of a query: its glossary entry, then where it is taught.

export interface Section {
  title: string;
  page: string;
  address: string;
  terms: string[];
  passages: string[];
  chapter: boolean;
  glossary: boolean;
}

const EXCERPT = 230;

function wordsOf(text: string): string[] {
  // A letter under a hat is also found by its spoken name, as in "R-hat".
  const plain = text
    .replace(/(\p{L})\u0302/gu, "$1 hat")
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "");
  return plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A short word must be whole. A longer one may have another ending. */
function matcher(wanted: string): (word?: string) => boolean {
  const stem = wanted.length > 4 ? wanted.replace(/(ing|ed|es|e|s)$/, "") : wanted;
  return (word = "") => (wanted.length > 3 ? word.startsWith(stem) : word === wanted);
}

export function query(text: string) {
  const wanted = wordsOf(text).map(matcher);
  const phrases = (words: string[]) =>
    words.filter((_, start) => wanted.every((fits, at) => fits(words[start + at]))).length;
  const isQuery = (other: string) => wordsOf(other).length === wanted.length && phrases(wordsOf(other)) > 0;

  function score({ title, terms, passages, chapter, glossary }: Section, hasEntry: boolean) {
    const words = wordsOf([title, ...passages].join(" "));
    if (!wanted.every((fits) => words.some(fits))) return 0;
    const inTitle = phrases(wordsOf(title)) > 0;
    if (glossary && (hasEntry ? isQuery(title) : inTitle)) return 1000;
    const defined = terms.some(isQuery) ? 40 : terms.some((term) => phrases(wordsOf(term))) ? 20 : 0;
    const teaches = chapter && !/^(Exercises|Further reading|What to remember)$/.test(title);
    return (1 + defined + (inTitle ? 30 : 0) + 5 * Math.min(phrases(words), 4)) * (teaches ? 4 : 1);
  }

  return {
    isEmpty: !wanted.length,
    isHit: (piece: string) => wanted.some((fits) => wordsOf(piece).some(fits)),
    ranked(sections: Section[]): Section[] {
      const hasEntry = sections.some(({ glossary, title }) => glossary && isQuery(title));
      const scored = sections.map((section) => ({ section, score: score(section, hasEntry) }));
      return scored
        .filter((each) => each.score)
        .sort((a, b) => b.score - a.score)
        .map((each) => each.section);
    },
    excerpt({ passages }: Section): string {
      const hits = (words: string[]) =>
        100 * Math.sign(phrases(words)) + wanted.filter((fits) => words.some(fits)).length;
      const best = (texts: string[]) =>
        texts.reduce((top, each) => (hits(wordsOf(each)) > hits(wordsOf(top)) ? each : top), texts[0] ?? "");
      const passage = best(passages);
      const rest = passage.slice(passage.length > EXCERPT ? passage.indexOf(best(passage.split(/(?<=[.?!])\s+/))) : 0);
      return rest.length > EXCERPT ? `${rest.slice(0, EXCERPT).replace(/\s+\S*$/, "")} …` : rest;
    },
  };
}
