// What the words around a random-looking string may call it.

import type { Lexicon, Phrases } from "../words/phrases";

/** Too vague for a field's name, and enough beside a random-looking string. */
export const KEY_MENTIONS: Lexicon = {
  en: "key, keys, secrets, tokens",
  de: "*schlüssel, zugangsdaten, *tokens",
  fr: "clé, clés, clef, jetons",
  es: "clave, claves, llave, credenciales",
  pt: "chave, chaves, credenciais",
  ja: "キー, 鍵",
  ko: "키, 비밀",
  zh: "凭据, 凭证, 憑證",
};

/** Phrases that mention a key that is no secret. */
export const OTHER_KEYS: Lexicon = {
  en: `public key, public keys, publishable key, site key, host key, ssh key, ssh keys, gpg key, gpg keys, pgp key,
    deploy keys, primary key, foreign key, cache key, object key, partition key, sort key, idempotency key,
    issue key, key features, key points, key facts, key takeaways, key value`,
  de: "öffentlicher schlüssel, öffentlichen schlüssel, öffentliche schlüssel, ssh-schlüssel, gpg-schlüssel",
  fr: "clé publique, clés publiques, clé ssh, clés ssh, mots-clés, mot-clé",
  es: "clave pública, claves públicas, llave pública, clave ssh, claves ssh, palabras clave",
  pt: "chave pública, chaves públicas, chave ssh, chaves ssh, palavras-chave",
  ja: "公開鍵, 公開キー, ssh キー, キーワード, キーボード",
  ko: "공개 키, ssh 키, 키워드, 키보드, 쿠키, 위키, 패키지",
  zh: "公钥, 公鑰, 公开密钥, 公開金鑰, ssh 密钥",
};

export const DIGESTS: Lexicon = {
  en: `commit, commits, committed, sha, sha1, sha256, sha512, sha256sum, md5, parent, parents, tree, blob, checksum,
    checksums, digest, hash, hashes, revision, changeset, fingerprint, fingerprints, thumbprint, etag, integrity`,
  de: "prüfsumme, fingerabdruck, ursprung",
  fr: "somme de contrôle, empreinte, révision",
  es: "suma de verificación, huella",
  pt: "soma de verificação, impressão digital",
  ja: "コミット, ハッシュ, チェックサム, フィンガープリント",
  ko: "커밋, 해시, 체크섬, 지문",
  zh: "提交, 哈希, 雜湊, 校验和, 指纹, 指紋",
};

export const IDENTIFIERS: Lexicon = {
  en: `id, ids, uuid, guid, identifier, order, invoice, tracking, reference, serial, transaction, request, trace,
    build, version, address, name, username, file, phone, isbn, doi, postal code, zip code, sku, order number,
    tracking number, serial number, phone number, promo code, coupon code`,
  de: "kennung, bestellnummer, rechnungsnummer, sendungsnummer, telefon, postleitzahl",
  fr: "identifiant, commande, facture, téléphone",
  es: "identificador, pedido, factura, teléfono",
  pt: "fatura, telefone",
  ja: "注文番号, 識別子, 電話番号",
  ko: "주문 번호, 식별자, 전화 번호",
  zh: "订单号, 訂單編號, 标识符, 电话, 電話",
};

/** What a page says when it shows a secret for the only time. */
export const REVEALS: Lexicon = {
  en: `shown again, displayed again, see it again, view it again, see this again, shown once, shown only once,
    copy it now, your new token, your new key, keep it secret`,
  de: "nicht erneut angezeigt, nicht mehr angezeigt, nicht wieder angezeigt, nur einmal angezeigt",
  fr: "plus affiché, plus affichée, affiché à nouveau, copiez-le maintenant",
  es: "no se volverá a mostrar, no se mostrará de nuevo, cópielo ahora",
  pt: "não será mostrado novamente, não será exibido novamente, copie-o agora",
  ja: "再表示され, 二度と表示され, 再度表示され",
  ko: "다시 표시되지, 다시 볼 수 없",
  zh: "不会再次显示, 不会再显示, 只会显示一次, 不會再次顯示, 不會再顯示",
};

/** Words that may join a secret's name in a label, as opposed to a sentence or a commit message. */
export const LABEL_WORDS: Phrases = `your, my, the, new, current, temporary, initial, default, generated, personal,
  access, api, app, application, client, webhook, signing, auth, bearer, refresh, admin, live, test, wifi, value,
  one time, registration, runner, is, x, ihr, dein, neues, neuer, votre, nouveau, tu, su, nuevo, seu, sua, novo,
  de, d accès, acceso, acesso, アクセス, 액세스, 访问, 存取`;

/** What a page that sets up an authenticator app says. */
export const AUTHENTICATOR: Lexicon = {
  en: "authenticator, two-factor, 2fa, mfa, totp, otp, two-step, 2-step, qr code, scan, manually",
  de: "zwei-faktor*, scannen, manuell",
  fr: "deux facteurs, authentification, manuellement",
  es: "dos factores, dos pasos, autenticación, autenticador, manualmente",
  pt: "dois fatores, duas etapas, autenticação",
  ja: "認証アプリ, 二要素, 2要素, 2段階, 二段階",
  ko: "인증 앱, 2단계",
  zh: "验证器, 驗證器, 两步, 兩步, 双重, 雙重",
};
