/** Letters and digits, with an apostrophe inside ("don't") or the signs of "C++" and "C#" after. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:'\p{L}[\p{L}\p{M}]*)*(?:(?:\+\+|#)(?![\p{L}\p{N}]))?/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

let segmenter: Intl.Segmenter | undefined;

/** The words and numbers of a text in any script, in order and in lower case. */
export function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKC").toLowerCase().replaceAll("’", "'");
  const runs = plain.match(WORD) ?? [];
  if (!UNSPACED.test(plain)) return runs;
  return runs.flatMap((run) => (UNSPACED.test(run) ? splitUnspaced(run) : run));
}

function splitUnspaced(run: string): string[] {
  // The segmenter's time grows with the square of the length, so it gets a piece at a time.
  return (run.match(/.{1,500}/gu) ?? []).flatMap((piece) => {
    segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
    return Array.from(segmenter.segment(piece), ({ segment }) => segment);
  });
}

/** The start of each word that means something, which does for matching its other forms in any language. */
export function stemsOf(text: string): string[] {
  return wordsOf(text).flatMap((word) =>
    isStopWord(word) ? [] : word.replace(/(?<=\p{L}{3})s$/u, "").slice(0, 4),
  );
}

/** The share of `text`'s stems that `other` has. */
export function overlap(text: string, other: string): number {
  const [own, others] = [stemsOf(text), new Set(stemsOf(other))];
  return own.filter((stem) => others.has(stem)).length / (own.length || 1);
}

const RULE =
  /\b(?:prefer|avoid|dislike|hates?\b|refuse|avers|allerg|intoleran|strict|wants\b|always|never|only|must|can(?:no|['’])t|do(?:es)?(?: no|n['’])t|bevorzug|vermeid|immer|nie\b|kein)|过敏|不喜欢|不吃|不要|讨厌|偏好|总是|从不|アレルギー|嫌い|苦手|避け|必ず|알레르기|싫어|선호|항상|절대/i;

/** Whether an entry reads as a standing preference or limit, and not as something that happened. */
export function statesRule(text: string): boolean {
  return RULE.test(text);
}

/** True for a word from `wordsOf` that says nothing by itself: grammar, a greeting, thanks, yes or no. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

// The language of a text isn't known, so a word that means something in English ("die", "son", "car") is left out.
const BY_LANGUAGE = {
  english: `a about above after again against all also am an and another any anything are aren't as at be because
    been before being below between both but by can can't cannot could couldn't did didn't do does doesn't doing
    don't dont down during each either else ever every for from had hadn't has hasn't have haven't having he he'd
    he'll he's her here here's hers herself him himself his how how's i i'd i'll i'm i've if im in into is isn't
    it it'll it's its itself just let's me might more most much must my myself neither nor not of off on onto or
    other our ours ourselves out over quite shall she she'd she'll she's should shouldn't so some something such
    than that that's the their theirs them themselves then there there's these they they'd they'll they're
    they've this those though through to too under until up upon us very was wasn't we we'd we'll we're we've
    were weren't what what's when where where's whether which while who who's whom whose why will with within
    won't would wouldn't yet you you'd you'll you're you've your yours yourself
    ah alright bye cheers goodbye haha hello hey hi hiya hm hmm howdy lol nah no nope oh ok okay please pls sorry
    sure thank thanks thx um wow yeah yep yes yup`,
  german: `aber als auch auf aus bei beim bis bist da damit dann das dass dein deine dem denn der des dich diese
    diesem diesen dieser dieses dir doch du durch ein eine einem einen einer eines er es etwas euch für habe haben
    hast hatte ich ihm ihn ihnen ihr ihre ist kann kannst können könntest mal mein meine meinem meinen meiner mich
    mir muss nach nicht noch nur ob oder schon sehr sein seine sich sie sind soll sollte über und uns unser vom
    von vor wann warum welche welchen welcher welches wenn wer werden wie wir wird wo würde zu zum zur
    bitte danke dank hallo ja moin nein servus tschüss vielen`,
  french: `à au aux avec c'est ça ce ces cette dans de elle elles en est et être il ils j'ai je la le les leur
    lui mais mes moi mon ne nous ou où pas peux que quel quelle qui quoi sont suis sur tes toi très tu un une
    votre vous bonjour bonsoir d'accord merci beaucoup non oui plaît s'il salut`,
  spanish: `al como cómo cual cuál cuando del donde dónde el él ella ellos eres esa ese eso esta está estás este
    esto estoy las lo los más mi mis muy nos para pero por porque puedes qué se si su sus te tus una unos y yo
    adiós gracias hola muchas sí`,
  portuguese: `ao às é ela ele em essa esse eu isso meu minha muito na nas não os seu sou sua uma você
    obrigada obrigado oi olá tchau`,
  italian: `anche che degli dei della di è gli io mia mio nel nella questa questo sono
    buongiorno ciao grazie prego sì`,
  dutch: `aan dat deze dit een hebben het hij ik jij maar mijn naar niet ook voor zijn alsjeblieft bedankt hoi nee`,
  polish: `ale czy dla jak jestem mój moja nie się że cześć dziękuję dzięki proszę tak`,
  turkish: `bir bu için ile şu ve evet hayır lütfen merhaba selam tamam teşekkür teşekkürler ederim`,
  russian: `а без бы был была было в вам вас во вот вы где для до его ее её если есть же за и из или их к как
    когда кто ли меня мне мой моя мы на не но о об он она они от по с так тебе тебя то ты у уже что это я
    да здравствуйте ладно нет ок пожалуйста пока привет спасибо`,
  arabic: `أن أنا أنت أو إلى التي الذي على عن في كان كيف ما ماذا مع من هذا هذه هل هو هي و
    أهلا السلام حسنا شكرا عليكم لا مرحبا نعم`,
  hindi: `आप इस एक और का कि की के कैसे को क्या तुम था थी पर भी मुझे में मेरा मेरी मैं यह वह से हूँ है हैं हो
    कृपया जी ठीक धन्यवाद नमस्ते नहीं शुक्रिया हाँ`,
  chinese: `一个 一下 一些 不 与 个 为 为什么 也 了 些 什么 从 他 他们 但 但是 你 你们 你的 可以 吗 吧 呀 呢 和 哪 哪些
    啊 在 她 它 就 很 怎么 怎么样 您 我 我们 我的 我是 我在 或 把 是 有 的 给 而 能 被 这 这个 那 那个 都 一個 什麼 個 們 嗎 這
    不是 你好 再见 哈哈 嗨 嗯 多谢 好 好的 对 您好 早上好 早安 是的 晚上好 晚安 请 谢谢 對 請 謝謝`,
  japanese: `あの ある あれ い いる お か が から ください けど この これ さん し した して します する その それ た だ って
    て で です でも と どう どの どれ な ない なに に ね の は へ ます まで も や よ を 何 僕 私
    ありがとう いいえ うん ええ おはよう おやすみ こんにちは こんばんは ござい さようなら どうも はい よろしく 了解 お願い`,
  korean: `가 것 그 그거 그것 그럼 그리고 나 나는 난 내 내가 너 는 도 를 뭐 수 어떤 어떻게 에 우리 은 을 의 이 이거 저 저는 제
    제가 좀 하지만 감사합니다 고마워 고마워요 고맙습니다 네 아니 아니요 안녕 안녕하세요 알겠습니다 예 응`,
};

const STOP_WORDS = new Set(Object.values(BY_LANGUAGE).join(" ").split(/\s+/));
