/**
 * The other languages that chrono reads. Each list is the alternatives of a regular expression, in which `*` stands for
 * any ending. No cue may be an English word, since a cue is what has chrono's parser for that language loaded.
 */

import type { Parts } from './parts.ts';

export interface Language {
  code: string;
  /** Words that show that the text has a time in this language. One that chrono does not read gets a question. */
  cues: string;
  /** Letters that English lacks. A sentence with any is given to chrono even without a cue. */
  script?: RegExp;
  /** Words of recurrence. They are not read, so they get a question. */
  repeats: string;
  /** Words that change a time, and that chrono passes over. Beside a time, they get a question. */
  modifiers: string;
  /** Small words that belong to the time beside them. */
  glue: string;
  /** What comes before an hour, if chrono does not read that. */
  at?: string;
  /** What comes before a length from now, and the words for minutes, hours and days, if chrono does not read that. */
  lengths?: [pattern: string, minutes: string, hours: string, days: string];
  /** What chrono reads wrongly, or not at all. */
  phrases?: Record<string, Parts>;
  /** It is written without spaces. */
  isUnspaced?: boolean;
}

const TWO_DAYS: Parts = { days: 2 };
const MORNING: Parts = { dayPart: 'morning' };
const AFTERNOON: Parts = { dayPart: 'afternoon' };
const EVENING: Parts = { dayPart: 'evening' };
const NIGHT: Parts = { dayPart: 'night' };

export const LANGUAGES: Language[] = [
  {
    code: 'de',
    cues: 'heute|morgen|(?:ü|ue)bermorgen|gestern|mittags?|mitternacht|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag|\\d+ ?uhr|um \\d+|\\S+ (?:minuten|stunden?|tagen|wochen?|monaten)|nächste*|\\d+\\. ?(?:januar|februar|märz|april|mai|juni|juli|august|september|oktober|november|dezember)',
    repeats:
      'jede[nrs]? (?:\\S+ )?(?:\\S{0,8}tag|mittwoch|woche*|monat|jahr|stunde|morgen|abend|nacht|früh)|(?:täg|wöchent|monat|jähr|stünd)lich|alle \\S+ (?:min|stu|tag|woc|mon)*|werktags|(?:mon|diens|donners|frei|sams|sonn)tags|mittwochs',
    modifiers: 'halb|viertel|vor|nach|oder|bis|später|übernächste*',
    glue: 'am|um|den',
    phrases: {
      'früh|morgens|vormittags?': MORNING,
      'nachmittags?': AFTERNOON,
      uebermorgen: TWO_DAYS,
      'abends?': EVENING,
    },
  },
  {
    code: 'fr',
    cues: "demain|aujourd'hui|ce (?:soir|matin)|lundi|mardi(?! gras)|mercredi|jeudi|vendredi|samedi|dimanche|à \\d+ ?h\\d{0,2}|[àa] (?:midi|minuit)|apr[eè]s-midi|heures?|dans \\S+ (?:min*|jours?|semaines?|mois)|prochaine?|\\d+(?:er)? ?(?:janvier|f[ée]vrier|mars|avril|mai|juin|juillet|ao[ûu]t|septembre|octobre|novembre|d[ée]cembre)",
    repeats:
      '(?:chaque|tou(?:te)?s les) (?:\\S+ )?(?:jour|matin|soir|nuit|semaine|mois|an|année|heure|minute|week-end|\\S+di|dimanche)s?|quotidien*|hebdomadaire*|mensuel*',
    modifiers: 'demie?|quart|moins|avant|après|ou|vers',
    glue: 'le|à|cet?|du',
    phrases: {
      'apr[eè]s[ -]demain': TWO_DAYS,
      "(?:de l')?apr[eè]s[ -]midi": AFTERNOON,
      'du soir': EVENING,
      'du matin': MORNING,
    },
  },
  {
    code: 'es',
    cues: 'ma[ñn]ana|hoy|ayer|mediod[ií]a|medianoche|esta (?:noche|tarde)|lunes|martes|mi[ée]rcoles|jueves|viernes|s[áa]bado|el domingo|a las? \\d+|(?:en|dentro de) \\S+ (?:segundos|minutos?|horas?|d[ií]as?|semanas?|mes*|años?)|próxim[oa]|\\d+ de (?:enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre)',
    repeats:
      '(?:cada|tod[oa]s l[oa]s) (?:\\S+ )?(?:d[ií]a|ma[ñn]ana|tarde|noche|semana|mes|año|hora|minuto|fin|lunes|martes|mi[ée]rcoles|jueves|viernes|s[áa]bado|domingo)*|diariamente|a diario|semanalmente|mensualmente|los (?:lunes|martes|mi[ée]rcoles|jueves|viernes|s[áa]bados|domingos)',
    modifiers: 'y media|y cuarto|menos|antes|después|o|que viene',
    glue: 'el|esta?|a',
    phrases: {
      'pasado ma[ñn]ana': TWO_DAYS,
      '(?:por|de|en) la ma[ñn]ana': MORNING,
      '(?:por|de|en) la tarde': AFTERNOON,
      '(?:por|de|en) la noche': NIGHT,
    },
  },
  {
    code: 'it',
    cues: 'domani|dopodomani|oggi|ieri|sta(?:sera|mattina|notte)|pomeriggio|questa sera|mezz(?:ogiorno|anotte)|(?:lune|marte|mercole|giove|vener)d[ìi]|sabato|domenica|alle \\d+|(?:tra|fra) \\S+ (?:minut[oi]|or[ae]|giorn[oi]|settiman[ae]|mes[ei])|prossim[oa]|\\d+ (?:gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|novembre|dicembre)',
    repeats:
      '(?:ogni|tutt[ie] (?:i|le|gli)) (?:\\S+ )?(?:giorn|mattin|ser|nott|settiman|mes|ann|or|minut|\\S+d|sabat|domenic|domenich)[aeiìo]|quotidian*|settimanal*|mensil*',
    modifiers: 'e mezz[ao]|e un quarto|meno|prima|dopo|o',
    glue: 'il|di',
    phrases: { dopodomani: TWO_DAYS, 'di sera': EVENING, 'del pomeriggio': AFTERNOON },
  },
  {
    code: 'pt',
    cues: 'amanh[ãa]|hoje|ontem|esta (?:noite|manhã)|meio-dia|meia-noite|(?:segunda|terça|quarta|quinta|sexta)-feira|na (?:segunda|terça|quarta|quinta|sexta)|sexta|sábado|no domingo|às \\d+h?\\d{0,2}|(?:em|daqui a) \\S+ (?:minutos?|horas?|dias?|semanas?)|\\d+ (?:de )?(?:janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro)',
    repeats:
      '(?:tod[oa]s [oa]s|tod[oa]|a cada) (?:\\S+ )?(?:dia|semana|m[êe]s|ano|hora|minuto|manhã|noite|segunda|terça|quarta|quinta|sexta|sábado|domingo)*|diariamente',
    modifiers: 'e meia|antes|depois|ou|que vem',
    glue: 'n[ao]|dia',
    at: '[àa]s',
    lengths: ['(?:em|daqui a) (\\d+) (\\S+)', 'min', 'hora', 'dia'],
    phrases: {
      'depois de amanh[ãa]': TWO_DAYS,
      'd[ae] manhã': MORNING,
      '(?:da|à) tarde': AFTERNOON,
      '(?:da|à) noite': NIGHT,
    },
  },
  {
    code: 'nl',
    cues: 'morgen(?:ochtend|middag|avond)?|overmorgen|vandaag|vanavond|van(?:middag|ochtend|nacht)|middernacht|deze (?:avond|namiddag)|s (?:ochtends|middags|avonds)|gisteren|(?:maan|dins|woens|donder|vrij|zater|zon)dag|uur|om \\d+|over \\S+ (?:minuten|dagen|weken)|volgende|\\d+(?:ste|de)? (?:januari|februari|maart|mei|juni|juli|augustus|oktober)',
    repeats:
      '(?:elke?|iedere?) (?:\\S+ )?(?:\\S{0,8}dag|week|weken|dagen|maand|jaar|uur|minuten|ochtend|avond|morgen)|(?:dage|weke|maande|jaar)lijks',
    modifiers: 'half|kwart|voor|na|of',
    glue: 'op|om',
    phrases: { overmorgen: TWO_DAYS },
  },
  {
    code: 'sv',
    cues: 'imorgon|i morgon|idag|ikväll|igår|övermorgon|(?:mån|tis|ons|tors|fre|lör|sön)dag|kl(?:ockan|\\.)? ?\\d+|om \\S+ (?:minuter|timm(?:e|ar)|dagar|veckor)|nästa|\\d+ (?:januari|februari|maj|juni|juli|augusti|oktober)',
    repeats: '(?:varje|varannan) (?:\\S{0,8}dag|vecka|månad|år|timme|morgon|kväll|helg)|dagligen',
    modifiers: 'halv|kvart|före|efter|eller',
    glue: 'på|den',
    at: 'kl(?:ockan|\\.)?',
    lengths: ['om (\\d+) (\\S+)', 'min', 'timm', 'dag'],
    phrases: { 'i ?övermorgon': TWO_DAYS, 'i morgon': { days: 1 }, ikväll: { days: 0, ...EVENING } },
  },
  {
    code: 'fi',
    cues: 'huomenna|ylihuomenna|tänään|eilen|(?:maanan|tiis|tors|perjan|lauan|sunnun)tai*|keskiviik*|k(?:el)?lo|aamulla|illalla|iltapäivällä|päästä|kuluttua|\\S+kuuta',
    repeats:
      'joka (?:toinen )?(?:päivä|viikko|kuukausi|vuosi|tunti|aamu|ilta|\\S+tai|keskiviikko)|päivittäin|viikoittain|\\S+taisin',
    modifiers: 'puoli|vaille|yli|ennen|jälkeen|tai',
    glue: 'ensi',
  },
  {
    code: 'ru',
    script: /[а-я]/,
    cues: '(?:после)?завтра|сегодня|вчера|понедельник|вторник|среду|четверг|пятниц[ау]|суббот[ау]|воскресенье|через (?:\\S+ )?(?:мин|час|полчаса|дн|день|недел|месяц)*|в \\d+|утром|вечером|следующ*|\\d+ (?:январ|феврал|март|апрел|ма|июн|июл|август|сентябр|октябр|ноябр|декабр)[ая]',
    repeats:
      'кажд* (?:\\S+ )?(?:день|дн|утр|вечер|ноч|недел|месяц|год|час|полчаса|минут|будн|выходн|понедельник|вторник|сред|четверг|пятниц|суббот|воскресень)*|еже(?:днев|недел|месяч|год|час)*|по (?:будн|выходн|утр|вечер|понедельник|вторник|сред|четверг|пятниц|суббот|воскресень)*',
    modifiers: 'пол*|четверть|без|до|после|или',
    glue: 'во?',
  },
  {
    code: 'uk',
    script: /[а-я]/,
    cues: '(?:після)?завтра|сьогодні|вчора|понеділок|вівторок|середу|четвер|п.ятницю|суботу|неділю|через (?:\\S+ )?(?:хвилин|годин|дні|день|тиж|місяц)*|об? \\d+|вранці|вечора|ранку|ввечері|наступн*|\\d+(?:-?го)? (?:січня|лютого|березня|квітня|травня|червня|липня|серпня|вересня|жовтня|листопада|грудня)',
    repeats:
      'кож[не]* (?:\\S+ )?(?:день|дн|ран|веч|тиж|місяц|рік|рок|годин|хвилин|понеділ|вівтор|серед|четвер|п.ятниц|субот|неділ)*|що(?:дня|денно|тижня|місяця|ранку|вечора|години|понеділка|вівторка|середи|четверга|п.ятниці|суботи|неділі)',
    modifiers: 'пів*|чверть|до|після|або',
    glue: '[ву]',
    phrases: { вечора: EVENING, ранку: MORNING },
  },
  {
    code: 'ja',
    script: /[ぁ-ヿ]/,
    cues: '明日|明後日|今日|今夜|今晩|昨日|あした|来週|来月|[月火水木金土日]曜|\\d+時|\\d+分後|\\d+日後|\\d+月\\d+日',
    repeats: '毎[日朝晩週月年時夜]|ごと|おきに|平日',
    modifiers: '前|後|か|まで|来週|来月',
    glue: 'の|に',
    lengths: ['(\\d+)(分|時間|日)後', '分', '時間', '日'],
    phrases: { '明後日|あさって': TWO_DAYS, 朝: MORNING },
    isUnspaced: true,
  },
  {
    code: 'zh',
    script: /[一-鿿]/,
    cues: '[明今后後昨]天|[今明]晚|明早|[上下]午|(?:星期|周|週|礼拜|禮拜)[一二三四五六日天]|[\\d一二两三四五六七八九十]+[点點]|(?:小时|小時|分钟|分鐘|天)[后後]|\\d+月\\d+[日号號]',
    repeats: '每[天日周週月年晚个個隔]|天天|工作日',
    modifiers: '前|或|以后|之后',
    glue: '在|的',
    isUnspaced: true,
  },
  {
    code: 'vi',
    script: /[ạ-ỹđươ]/,
    cues: 'ngày mai|hôm nay|hôm qua|(?:sáng|chiều|tối) (?:mai|nay)|thứ (?:hai|ba|tư|năm|sáu|bảy)|chủ nhật|\\d+ (?:giờ|phút)|tháng \\d+|tuần sau',
    repeats: 'mỗi (?:ngày|sáng|chiều|tối|tuần|tháng|năm|giờ|thứ|chủ|\\d+)|h[àằ]ng (?:ngày|tuần|tháng|năm)',
    modifiers: 'rưỡi|kém|trước|sau|hoặc',
    glue: 'vào|lúc',
  },
  {
    code: 'id',
    cues: 'besok|lusa|hari ini|kemarin|senin|selasa|rabu|kamis|jumat|sabtu|minggu|pukul \\d+|(?:menit|jam|hari) lagi|nanti',
    repeats:
      '(?:setiap|tiap) (?:hari|pagi|sore|malam|minggu|bulan|tahun|jam|senin|selasa|rabu|kamis|jumat|sabtu|\\d+)|harian|mingguan',
    modifiers: 'setengah|kurang|lewat|sebelum|setelah|atau',
    glue: 'pada|hari',
  },
  {
    code: 'ar',
    script: /[ء-ي]/,
    cues: 'غد[اً]+|اليوم|الليلة|أمس|الساعة|ال(?:[اإ]ثنين|ثلاثاء|أربعاء|خميس|جمعة|سبت|أحد)|بعد (?:\\S+ )?(?:ساع|دقيق|دقائق|يوم|أيام|أسبوع)*',
    repeats: 'كل (?:\\S+ )?(?:يوم|أيام|صباح|مساء|أسبوع|شهر|سنة|ساع|دقيق|دقائق)*|يومي[اً]+|أسبوعي[اً]+|شهري[اً]+',
    modifiers: 'والنصف|والربع|إلا|قبل|بعد|أو',
    glue: 'في|يوم',
  },
];
