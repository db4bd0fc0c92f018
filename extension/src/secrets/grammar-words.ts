// The small words that tie a name to its value, or to another name.

import type { Phrases } from "../words/phrases";

/** "Your code is 482913", and "482913 is your code". */
export const LINKS: Phrases = `is, are, was, be, s, now, still, as, ist, lautet, lauten, als, est, sera, comme, es, será, como,
  é, は, が, を, です, 은, 는, 이, 가, 을, 를, 입니다, 是, 为, 為`;

/** "…, that is your key". */
export const POINTING: Phrases =
  "that, this, it, which, das, dies, c, ceci, ese, esa, este, esta, esse, essa, これ, それ, 这, 這";

/** Words that change nothing between a name and its value. */
export const FILLERS: Phrases = `below, here, following, value, values, variable, copy, copied, show, hide, reveal, visibility,
  content copy, edit, wert, kopieren, anzeigen, suivant, ci-dessous, valeur, copier, afficher, siguiente, valor, copiar,
  mostrar, abaixo, 値, コピー, 表示, 以下, 값, 복사, 표시, 值, 复制, 複製, 显示, 如下`;

/** "The id of the token". */
export const OF: Phrases = "of, for, des, der, für, von, de, du, d, pour, del, para, do, da";

/** What follows one of these is a place, a time or a person: "Password changed by admin42". */
export const PREPOSITIONS: Phrases = `of, for, to, by, from, on, at, in, für, von, vom, an, am, auf, zu, zur, zum, um, bei,
  de, du, pour, par, au, à, sur, dans, del, para, por, al, en, desde, do, da, em, ao, 由, 从`;

/** With one of these verbs, "to" leads to the value: "I changed the password to hunter2". */
export const SETTING: Phrases = `set, reset, change, changed, updated, rotated, geändert, gesetzt, zurückgesetzt, changé,
  modifié, remplacé, cambi*, restablecid*, alter*, mudei, mudou, passou, passé, troquei, redefinid*`;
export const TO: Phrases = "to, auf, en, par, a, por, para";

/** "Site key (public)". */
export const PUBLIC: Phrases =
  "public, publishable, öffentlich*, publique, publiable, pública, publicable, publicável, 公開, 공개, 公开";

export const YOURS: Phrases = `your, ihr, ihren, dein, deinen, votre, ton, tu, su, seu, teu, あなたの, お客様の, 귀하의,
  您的, 你的`;

/** Words beside "code" that do not say what it is the code of. */
export const WITH_ANY_CODE: Phrases = `that, with, and, use, using, enter, type, following, below, above, personal,
  unique, private, secret, secure, special, requested, numeric, account, app, email, text, phone, id, auth, authorization, pin,
  launch, den, der, dem, diesen, folgenden, ein, einen, dein*, ihr*, persönliche*, neue*, ce, un, votre, ton, nouveau,
  personnel, unique, provisoire, seis, cuatro, quatro`;

/** What a page says in the place of a password. */
export const STATUSES: Phrases = `required, optional, incorrect, invalid, expired, missing, hidden, masked, redacted,
  encrypted, hashed, protected, enabled, disabled, changed, unchanged, updated, configured, generated, provided,
  not set, unknown, unavailable, compromised, mandatory, important, necessary, different, temporary, confidential, sensitive,
  case-sensitive, strong, medium, secure, insecure, correct, accepted, rejected, pending, active, inactive, default,
  deprecated, supported, available, recommended, stored, example, production, staging,
  development, somewhere, elsewhere, something, anything, whatever, everything, erforderlich, abgelaufen, ungültig, falsch,
  obligatoire, requis, invalide, expiré, obligatoria, obligatorio, incorrecta, incorrecto, incorreta, inválida,
  inválido, obrigatória, requerida`;
