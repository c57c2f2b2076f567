/** The words by which a request says what kind of answer it wants. */
import { wordsIn } from '../shared/terms.ts';

const SUMMARY_VERB = /\b(?:summari[sz]e|sum (?:\w+ )?up|tl;?dr|(?:key|main) points)\b/i;
const SUMMARY_IN_OTHER_LANGUAGES =
  /zusammenfass|\bfass\w* .{0,200}zusammen|\brésum|^\W*resume [\w/-]+\.\w+|\bresum(?:en|ir|o|a|e (?:el|la|los|las|est[aeo]s?))\b|riass[ua]|rezum|samenvat|sammanfatt|podsumuj|streść|özet|tóm tắt|резюм|кратк|перескаж|підсум|σ[υύ]ν[οό]ψ|περίληψ|لخ.?ص|सारांश|สรุป|总结|總結|摘要|概括|要約|まとめ|요약/iu;
/** Those words are nouns too, so in a question they ask for a summary only after "can you". */
const POLITE_REQUEST =
  /\b(?:kannst|könnt|peux|pouvez|puedes|podr[ií]a|puoi|pode|po[tț]i)|можешь|можете|μπορείς|misin|m[ıuü]s[ıuü]n|يمكنك|सकते|ได้ไหม|có thể|帮我|请|能|可以|ください|もらえ|くれ|주세요/iu;
const ORDER_TO_SUMMARISE =
  /[,.;:]\s*(?:please |(?:can|could) you )?(?:summari[sz]e|sum up)\b|^\W*which are the (?:key|main) points\b/i;
/** Anywhere else, such a word is likelier to be the subject, as in "What is the gist API's rate limit?" */
const SUMMARY_NOUN =
  /^\W*(?:summary|recap|outline|overview)\b|\b(?:summary|summaries|gist|recap|outline|overview)(?= (?:of|for|on|about|please)\b|\W*$)/i;
const ABOUT_PROJECT =
  /^\W*what(?: is|[’']s| does) (?:this|the) (?:project|repo|repository|codebase)(?: about| do| for)?\W*$/i;
const FACT_OPENING = /^\W*(?:when|where|who|whose|which|why|how(?! (?:would|do|can|about) you\b))\b/i;

const YES_OR_NO_OPENING = /^\W*(?:is|are|was|were|does|do|did|has|have|must|should)\b/i;

const NEWS_WORD =
  /^(?:news|neu(?:es|igkeiten)|nachrichten|nieuws?|neuf|nouve(?:au|autés|lles)|actualités|nuevo|nuovo|novo|nou|nov(?:edades|idades|ità)|not[ií][cz]i[ae]s?|nytt|nowego|нов(?:ого|ости|ини)|yeni|haberler|νέ[αο]|(?:ال)?(?:جديد|أخبار)|नया|mới|ใหม่|ข่าว|新|最新|新闻|消息|ニュース|新しい|뉴스|소식)$/iu;
/** "New" and "latest" ask for news only where they describe no noun, as they do in "the new price". */
const NEWS_PHRASE =
  /^\W*(?:is there )?anything\b|\b(?:new|latest|stories|happened|happening|changed|updates|headlines|digest|briefing)(?=\W*$|[?,.]| (?:on|in|at|from|since|about|with|for|of|today|this|and|items|posts|stories|articles|entries|releases)\b)/i;
const TOPIC_MARK =
  /(?<!\p{L})(?:about|anything on|regarding|concerning|mention\w*|related to|über|zu[mr]?|sobre|à propos|concernant|riguardo|о|об|про)(?!\p{L})|关于|有关|について/iu;

const KIND_OF_SOURCE =
  /^(?:read|check|files?|documents?|docs?|pdfs?|attach(?:ed|ments?)|everything|feeds?|pages?|sites?|blogs?|articles?|posts?|items?|entries|stories|sources?)$/i;
/** In a request for a summary or for news, these say how briefly or for which time. */
const MANNER =
  /^(?:sum|summar\w+|tl|dr|tldr|gist|recap|outline|main|key|top|anything|points?|brief(?:ly|ing)?|latest|recent|today|yesterday|daily|week|weekly|morning|digest|headlines?|happen\w+|updates?|releases?|since|last|gather|collect|report)$/i;

export const asksForFact = (text: string): boolean => FACT_OPENING.test(text) || YES_OR_NO_OPENING.test(text);

export function asksForSummary(text: string): boolean {
  if (asksForFact(text)) return ORDER_TO_SUMMARISE.test(text);
  if (SUMMARY_VERB.test(text) || SUMMARY_NOUN.test(text) || ABOUT_PROJECT.test(text)) return true;
  return SUMMARY_IN_OTHER_LANGUAGES.test(text) && (!/[?？؟]\s*$/.test(text) || POLITE_REQUEST.test(text));
}

export function asksForNews(text: string): boolean {
  if (FACT_OPENING.test(text)) return /^\W*which \w+ (?:is|are) new\b/i.test(text);
  return NEWS_PHRASE.test(text) || wordsIn(text).some((word) => NEWS_WORD.test(word));
}

export const mayAskForTotal = (text: string): boolean =>
  /\b(?:totals?|sum|average|altogether|in all|how many|how much)\b/i.test(text);

/** What follows "about" or the like, in the sentence that asks for news and after its words for that. It may be empty. */
export function topicIn(text: string): string {
  const [sentence = ''] = text.slice(Math.max(0, text.search(NEWS_PHRASE))).split(/[.?!]\s/);
  return sentence.split(TOPIC_MARK).slice(1).join(' ');
}

/** Whether a word of the request says what is to be read, or how, and is no subject to look for in it. */
export function isGeneralWord(word: string, request: string): boolean {
  if (KIND_OF_SOURCE.test(word) || NEWS_WORD.test(word)) return true;
  return (
    (MANNER.test(word) || SUMMARY_IN_OTHER_LANGUAGES.test(word)) && (asksForSummary(request) || asksForNews(request))
  );
}
