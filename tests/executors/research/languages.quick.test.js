/** Research with no model, in languages of each kind of script and grammar. A model wrote the sentences. */
import { expect, test } from 'vitest';
import { researchHome } from '../../support/research.js';

/** A sentence that is beside the point, the fact, a question that it answers in other forms of its words, and one that it does not. */
const SAMPLES = {
  German: [
    'Das Haus wurde im Sommer gebaut.',
    'Die Kündigungsfristen für Mietwohnungen betragen drei Monate.',
    'Welche Kündigungsfrist gilt für die Mietwohnung?',
    'Welche Haustiere sind in der Mietwohnung erlaubt?',
  ],
  Spanish: [
    'El edificio tiene dos plantas.',
    'Las bibliotecas municipales cierran a las ocho.',
    '¿Cuándo cierra la biblioteca municipal?',
    '¿Cuánto cuesta el aparcamiento de la biblioteca?',
  ],
  Romanian: [
    'Clădirea are două etaje.',
    'Biblioteca orașului se închide la ora opt.',
    'Când se inchide biblioteca oraşului?',
    'Cât costă parcarea de la bibliotecă?',
  ],
  Turkish: [
    'Bina iki katlıdır.',
    'İlçe kütüphanesi akşam sekizde kapanır.',
    'ilçe kütüphanesi ne zaman kapanıyor?',
    'Kütüphanenin otopark ücreti nedir?',
  ],
  Finnish: [
    'Rakennuksessa on kaksi kerrosta.',
    'Kaupungin kirjasto suljetaan kahdeksalta.',
    'Milloin kaupungin kirjastot suljetaan?',
    'Paljonko kirjaston pysäköinti maksaa?',
  ],
  Vietnamese: [
    'Tòa nhà có hai tầng.',
    'Thư viện thành phố đóng cửa lúc tám giờ tối.',
    'Thư viện thành phố đóng cửa khi nào?',
    'Phí gửi xe máy ở thư viện là bao nhiêu?',
  ],
  Russian: [
    'В здании два этажа.',
    'Городская библиотека закрывается в восемь вечера.',
    'Когда закрываются городские библиотеки?',
    'Сколько стоит парковка у библиотеки?',
  ],
  Greek: [
    'Το κτίριο έχει δύο ορόφους.',
    'Η δημοτική βιβλιοθήκη κλείνει στις οκτώ.',
    'Πότε κλείνουν οι δημοτικές βιβλιοθήκες;',
    'Πόσο κοστίζει η στάθμευση στη βιβλιοθήκη;',
  ],
  Arabic: [
    'يتكون المبنى من طابقين.',
    'تُغلَق مكتبة المدينة في الثامنة مساء.',
    'متى تغلق المكتبة بالمدينة؟',
    'كم تكلفة موقف السيارات عند المكتبة؟',
  ],
  Hebrew: [
    'לבניין יש שתי קומות.',
    'הספרייה העירונית נסגרת בשמונה בערב.',
    'מתי נסגרת ספרייה עירונית?',
    'כמה עולה החניה ליד הספרייה?',
  ],
  Hindi: [
    'इमारत में दो मंज़िलें हैं।',
    'नगर के पुस्तकालयों को रात आठ बजे बंद किया जाता है।',
    'नगर का पुस्तकालय कब बंद होता है?',
    'पुस्तकालय में पार्किंग का शुल्क कितना है?',
  ],
  Thai: ['อาคารนี้มีสองชั้น\n', 'ห้องสมุดประชาชนปิดเวลาสองทุ่ม', 'ห้องสมุดประชาชนปิดเมื่อไร', 'ค่าจอดรถยนต์ที่ห้องสมุดราคาเท่าไร'],
  Chinese: ['这座楼有两层。', '市图书馆晚上八点关门。', '市图书馆什么时候关门？', '图书馆的停车费用是多少？'],
  Japanese: [
    '建物は二階建てです。',
    '市立図書館は午後八時に閉館します。',
    '市立図書館はいつ閉館しますか？',
    '図書館の駐車場の料金はいくらですか？',
  ],
  Korean: [
    '건물은 이층입니다.',
    '시립 도서관은 저녁 여덟 시에 폐관합니다.',
    '시립 도서관이 언제 폐관하나요?',
    '도서관의 주차 요금은 얼마인가요?',
  ],
};

test.each(Object.entries(SAMPLES))('%s: the answering sentence comes first, or the loop fails', async (_, sample) => {
  const [other, fact, answerable, unanswerable] = sample;
  const home = await researchHome({ 'a.md': `${other} ${fact}\n` });
  expect((await home.ask(answerable)).output?.citations[0]).toMatchObject({ source: 'a.md', quote: fact });
  const { failure } = await home.ask(unanswerable);
  expect(failure).toMatchObject({ code: 'no_evidence', message: expect.stringContaining(fact) });
});

test.each([
  ['有給休暇は年に20日です。', '有給休暇は何日ありますか？'],
  ['تدفع الرواتب في آخر الشهر.', 'متى يدفع الراتب؟'],
  ['สำนักงานเปิดเวลา 9.00 น.', 'สำนักงานเปิดกี่โมง'],
])('the grammar of a question is not looked for in "%s"', async (fact, question) => {
  expect((await (await researchHome({ 'a.md': fact })).ask(question)).status).toBe('done');
});
