/**
 * The words with which a question asks, by ISO 639-1 code: "which", "how many", "what is the name of". An answer does
 * not repeat them, and the published lists of stop words lack many.
 */
export const ASKING_WORDS: Record<string, string> = {
  ar: `ما ماذا ماهو ماهي من متى أين كيف كم لماذا هل أي أية بماذا لمن بم مم عم ممن بكم بأي لأي هو هي اسم يسمى تسمى يطلق نوع
    عدد مثال`,
  bg: 'какво какъв каква какви кой коя кое кои кога къде как защо колко нарича',
  bn: 'কী কি কে কার কাকে কবে কখন কোথায় কেন কীভাবে কিভাবে কত কয়টি কোন কোনটি নাম',
  cs: 'co kdo kdy kde kam odkud jak proč kolik jaký jaká jaké jakou jakého jakém který která které kterém jmenuje',
  da: 'hvad hvem hvornår hvor hvordan hvorfor hvilken hvilket hvilke hedder',
  de: `was wer wen wem wessen wann wo wohin woher wie warum wieso weshalb welche welcher welches welchem welchen wofür womit
    wodurch worauf woraus worin wovon wozu wobei woran worüber worum wonach wieviel wieviele viel viele heißt hieß heißen nennt
    name art beispiel`,
  el: `τι ποιος ποια ποιο ποιοι ποιες ποιον ποιαν ποιου ποιας ποιων ποιους πότε πού πώς γιατί πόσο πόσος πόση πόσοι πόσες
    πόσα πόσους πόσων όνομα ονομάζεται ονομάζονται λέγεται είδος είδους παράδειγμα`,
  es: `qué quién quiénes cuál cuáles cuándo dónde adónde cómo cuánto cuánta cuántos cuántas puedo debo llama llamaba llaman nombre tipo
    ejemplo`,
  fa: 'چه چی چیست کی کیست کجا کجاست چرا چگونه چطور چند چقدر کدام آیا نام',
  fi: 'mikä mitä mitkä minkä missä mistä mihin millä kuka kenen ketkä milloin miten kuinka miksi montako paljonko millainen',
  fr: `que qu quoi qui quel quelle quels quelles lequel laquelle lesquels lesquelles quand où comment pourquoi combien puis dois appelle
    nom type exemple`,
  he: 'מה מהו מהי מהם מי מתי איפה היכן איך כיצד למה מדוע כמה איזה איזו אילו באיזה באיזו האם',
  hi: `क्या कौन कौनसा कौनसी किस किसने किसे किसका किसकी किसके किसको किससे किसमें किन किन्हें कब कहाँ कहां क्यों कैसे कैसा
    कैसी कितना कितनी कितने सा सी मैं मुझे मेरा मेरी मेरे हम हमें हमारा हमारी हमारे चाहिए नाम प्रकार उदाहरण`,
  hu: 'mi mit mik ki kit kik mikor hol hová honnan hogyan miért hány mennyi mennyibe melyik milyen',
  id: 'apa apakah siapa siapakah kapan kapankah mana dimana manakah bagaimana mengapa kenapa berapa berapakah nama',
  it: 'che cosa cos chi qual quale quali quando dove come perché quanto quanta quanti quante posso devo chiama nome tipo esempio',
  ja: '何 なに なん 誰 だれ いつ どこ どの どれ どちら どんな どう なぜ いくつ いくら 何年 何人 ですか ますか か 名前',
  ko: `무엇 무엇인가 무엇인가요 무엇입니까 무엇을 무엇이 뭐 뭐야 무슨 누구 누구인가 누가 누구의 언제 언제인가 언제인가요 어디
    어디인가 어디에 어디서 어디에서 어느 어떤 어떻게 왜 몇 얼마 얼마나 얼마인가 얼마인가요 이름은`,
  nl: 'wat wie wanneer waar hoe waarom hoeveel welk welke waarmee waarvoor heet naam',
  no: 'hva hvem når hvor hvordan hvorfor hvilken hvilket hvilke heter',
  pl: 'co kto kogo kiedy gdzie jak dlaczego ile ilu jaki jaka jakie jakiej jakim jakiego który która które którym czy nazywa',
  pt: 'que quê quem qual quais quando onde como porque quanto quanta quantos quantas posso devo chama nome tipo exemplo',
  ro: 'ce cine cui care când unde cum cât câtă câți câte cărui cărei căror numește numea numele tip fel exemplu',
  ru: `что кто кого кому кем чем чего чему чём чей чья чьё чьи когда где куда откуда как почему зачем сколько скольких
    насколько какой какая какое какие какого каком какую каким каких какому какими каков какова каково каковы называется
    называлась назывался называют звали зовут название пример`,
  sv: 'vad vem vilka vilken vilket när var vart hur varför heter',
  th: `อะไร ใคร ใด ไหน ที่ไหน เมื่อไร เมื่อไหร่ เมื่อใด ทำไม อย่างไร ยังไง กี่ โมง ฉัน ผม เท่าไร เท่าไหร่ เท่าใด ไร ไหร่ ไหม หรือไม่ บ้าง
    ชื่อ เรียก เรียกว่า ประเภท ตัวอย่าง`,
  tr: `ne nedir neydi neler nelerdir neyi neyin neye neyle neden niçin niye nasıl nerede nereye nereden neresi neresidir
    nerededir kim kimdir kimdi kimin kimi kime kimler kimlerdir hangi hangisi hangisidir hangileri kaç kaçtır kaçtı kaçıncı
    zaman mı mi mu mü mıyım miyim muyum müyüm mıyız miyiz mıdır midir mudur müdür adı ismi denir tür örnek`,
  uk: 'що хто кого коли де куди звідки як чому навіщо скільки який яка яке які якого якому яку називається',
  vi: 'gì ai nào đâu sao bao nhiêu mấy lâu tên gọi loại',
  zh: `什么 什麼 甚麼 谁 誰 哪 哪个 哪個 哪些 哪里 哪裡 哪儿 哪一 哪位 哪种 哪年 何 何时 何時 何处 何种 为何 為何 为什么 為什麼 如何
    怎么 怎麼 怎样 怎樣 多少 多久 多大 多长 几 幾 吗 嗎 呢 时候 時候 叫 名字 名称 什么样 是什么 是谁 有多少 在哪`,
};
