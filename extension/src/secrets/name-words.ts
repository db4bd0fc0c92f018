// What secrets are called in field names, labels, headers and JSON keys.

import type { Lexicon, Phrases } from "../words/phrases";

export const PASSWORD: Lexicon = {
  en: `*password, passwords, passwordconfirm*, *passwd, pwd, pw, pass phrase, pass code, user pass, new pass, db pass,
    smtp pass, admin pass, login pass, confirm pass, root pass, temp pass, wifi pass, ssh pass, require pass,
    store pass, key pass, master auth, bind pw, root pw, wpa 2 key, wpa 3 key, wpa 2 psk, psw, pswd, security answer, secret answer, wifi key, wi-fi key, wifi code, network key,
    network security key, wpa key, pre-shared key, identified by, secure string, community string, snmp-server community`,
  de: "*passwort, passwortbestätigung, passwortwiederholung, *kennwort, kennwortbestätigung, wlan-schlüssel, *netzwerkschlüssel",
  fr: "mot de passe, mdp, phrase secrète, phrase de passe, code wifi, code wi-fi, clé wifi, clé wi-fi, clé wpa, clé de sécurité",
  es: "contraseña, clave de acceso, clave temporal, clave provisional, clave wifi, clave del wifi, clave de red",
  pt: "senha, palavra-passe",
  ja: "パスワード, パスフレーズ, パスコード, 暗号化キー, 合言葉",
  ko: "비밀 번호, 패스워드, 암호, 비번",
  zh: "密码, 密碼, 口令, 提取码, 访问码",
};

/** Codes that come in lists, to be kept for the day when the second factor is lost. */
export const RECOVERY_CODE: Lexicon = {
  en: `recovery code, recovery codes, backup code, backup codes, backup verification codes, scratch code,
    scratch codes, scratch token, emergency codes, recovery key, recovery keys, one-time codes, single-use codes`,
  de: "wiederherstellungscode*, wiederherstellungsschlüssel, backup-code, sicherungscode*, ersatzcode*, notfallcode*",
  fr: "code de récupération, codes de récupération, code de secours, codes de secours, clé de récupération",
  es: `código de recuperación, códigos de recuperación, código de respaldo, códigos de respaldo,
    códigos de seguridad, clave de recuperación`,
  pt: "código de recuperação, códigos de recuperação, código de backup, códigos de backup, códigos alternativos",
  ja: "リカバリーコード, リカバリコード, バックアップ コード, 回復コード, 復旧コード, 回復キー",
  ko: "복구 코드, 백업 코드, 복구 키",
  zh: "恢复码, 恢复代码, 备用码, 备用验证码, 备份码, 恢复密钥, 復原碼, 恢復碼, 備用碼, 備份碼, 復原代碼",
};

export const CODE: Lexicon = {
  en: `pin, pin number, otp, otp code, totp, one-time code, single-use code, verification code, verify code,
    verification number, security code, sec code, authentication code, authenticator code, access code, sms code, login code,
    log-in code, sign-in code, sign-up code, 2fa code, mfa code, two-factor code, digit code, device code, reset code,
    temporary code, unlock code, pairing code, guard code, magic code, door code, garage code, gate code, lockbox, alarm code, safe combination, lock combination, keypad code, entry code, activation code, puk`,
  de: `sicherheitscode, verifizierungscode, verifikationscode, einmal-code, authentifizierungscode, geheimzahl,
    anmeldecode, zugangscode, prüfcode, freischaltcode, entsperrcode, aktivierungscode, türcode, stelligen code, stellige code, sms-tan, m-tan, mobile-tan, push-tan, chip-tan, photo-tan,
    ihre tan, die tan`,
  fr: `code de vérification, code de sécurité, code à usage unique, code d'authentification, code secret,
    code confidentiel, code d'accès, code de connexion, code de validation, code de réinitialisation,
    code temporaire, code pin, digicode, code d'activation, code d'entrée, code de la porte, code de l'immeuble`,
  es: `código de verificación, código de seguridad, código de un solo uso, código de autenticación, código de acceso,
    código de inicio de sesión, código de validación, código temporal, token de seguridad, código pin, clave dinámica, clave del cajero, clave de un solo uso, clave de firma, clave sms, código de activación, nip`,
  pt: `código de verificação, código de segurança, código de uso único, código de autenticação, código de acesso,
    código de login, código de validação, código temporário, código de ativação, token de segurança`,
  ja: "暗証番号, 認証コード, 認証番号, 認証用コード, 検証コード, セキュリティ コード, ワンタイム コード, ワンタイム パスワード, ログイン コード",
  ko: "인증 번호, 인증 코드, 보안 코드, 일회용 코드, 일회용 비밀 번호, 로그인 코드",
  zh: "验证码, 驗證碼, 验证代码, 安全码, 安全碼, 安全代码, 校验码, 动态码, 動態碼, 認證碼, 认证码, 登录码, 登入碼, 激活码, 啟用碼",
};

/** A sign-in has such a code, and so has a booking or a receipt. */
export const SHARED_CODE: Lexicon = {
  en: "auth code, authorization code, pin code",
  de: "bestätigungscode, autorisierungscode",
  fr: "code d'autorisation",
  es: "código de autorización",
  pt: "código de autorização",
  ja: "確認コード, 確認番号",
  ko: "확인 코드, 확인 번호",
  zh: "授权码, 授權碼",
};

export const CARD: Lexicon = {
  en: `card number, card no, card num, credit card number, cc number, cc num, cc no, cvv, cvc, cvn, amex cid, cc csc, card csc,
    card code, card security code, card verification, digits on the back`,
  de: "*kartennummer, *prüfnummer, kartenprüfziffer",
  fr: "numéro de carte, numéro de la carte, cryptogramme, cryptogramme visuel",
  es: "número de tarjeta, número de la tarjeta",
  pt: "número do cartão, número de cartão",
  ja: "カード番号",
  ko: "카드 번호",
  zh: "卡号, 卡號",
};

export const SEED_PHRASE: Lexicon = {
  en: "seed phrase, seed words, recovery phrase, secret phrase, backup phrase, mnemonic",
  de: "wiederherstellungsphrase",
  fr: "phrase de récupération",
  es: "frase semilla, frase de recuperación",
  pt: "frase semente, frase de recuperação",
  ja: "シードフレーズ, リカバリーフレーズ",
  ko: "시드 구문, 복구 구문",
  zh: "助记词, 助記詞",
};

export const KEY: Lexicon = {
  en: `*secret, *api key, api keys, access keys, secret key, private key, priv key, access key, account key, app key, auth key,
    application key, client key, consumer key, license key, licence key, product key, master key, signing key,
    encryption key, session key, subscription key, service key, admin key, setup key, shared key, stream key,
    functions key, activation key, secret key base, key data, psk, credential, credentials`,
  de: `geheimnis, api-schlüssel, geheimer schlüssel, privater schlüssel, geheimschlüssel, zugriffsschlüssel,
    zugangsschlüssel, lizenzschlüssel, produktschlüssel, einrichtungsschlüssel`,
  fr: "clé api, clé d'api, clé secrète, clé privée, clé d'accès, clé de licence, clé de configuration, clé de produit",
  es: "secreto, clave api, clave de api, clave de la api, clave secreta, clave privada, llave privada, llave secreta, clave de licencia",
  pt: "segredo, chave api, chave de api, chave da api, chave secreta, chave privada, chave de acesso, chave de licença",
  ja: "シークレット, api キー, 秘密鍵, 秘密キー, アクセスキー, プライベートキー, ライセンスキー, セットアップキー, プロダクトキー",
  ko: "시크릿, api 키, 비밀 키, 개인 키, 액세스 키, 인증 키, 설정 키",
  zh: "密钥, 密鑰, 金鑰, 私钥, 私鑰, 秘钥",
};

export const TOKEN: Lexicon = {
  en: "*token, jwt, bearer, csrf, xsrf, *session id, *sessid, saml response, code verifier, client assertion",
  de: "sitzungs-id",
  fr: "jeton, identifiant de session",
  es: "id de sesión",
  pt: "id de sessão, id da sessão",
  ja: "トークン, セッション id",
  ko: "토큰, 세션 id",
  zh: "令牌, 權杖, 会话 id",
};

/** Names that are secret only when they are the whole name: not "Boarding pass" or "Prior authorization". */
export const WHOLE_NAMES: Record<string, Phrases> = {
  password: "pass",
  code: "2fa, mfa",
  card: "csc, credit card",
  token: "authorization, proxy authorization, x auth, cookie, set cookie",
};

/** Phrases that contain a secret's name and mean something else. */
export const LOOKALIKES: Partial<Lexicon> = {
  en: `page token, next token, continuation token, pagination token, sync token, design token, unexpected token,
    per token, secret santa, top secret, secret to, enamel pin, lapel pin, same password, pin to, pin this, pin message, pin issue, pin comment, map pin,
    loyalty card number, library card number, membership card number, loyalty card, library card,
    membership card, rewards card, points card, club card, sim card, allow credentials, existing secret,
    pull secret, o auth, unicode, encode, decode, vs code, source code, qr code, code review, key features, key points,
    key facts, key takeaways, key value`,
  fr: "jeton de présence, code qr, code source, mot-clé, mots-clés",
  es: "amigo secreto, código qr, código fuente, palabra clave, palabras clave",
  pt: "amigo secreto, código qr, código-fonte, palavra-chave, palavras-chave",
  ja: "シークレットモード, qr コード, ソースコード, レコード, キーワード, キーボード, クッキー",
  ko: "암호화, qr 코드, 키워드, 키보드, 쿠키, 위키, 패키지",
  zh: "密码学, 密碼學, 二维码, 源代码",
};

/** Words just before a secret's name that make it a switch, a link or a quantity: "Show password". */
export const MODIFIERS: Lexicon = {
  en: `show, hide, reveal, toggle, remember, forgot, forgotten, search, filter, find, max, min, num, has, is, use,
    require, requires, enable, name of, name for, type of, number of`,
  de: "name des, name für, gültigkeit des, länge des, hinweis zum",
  fr: "afficher, masquer, rechercher, nom du, nom de, type de, renouvellement du, expiration du, durée du, longueur du, validité du, indice du",
  es: "mostrar, ocultar, recordar, buscar, olvidaste, olvidé, nombre del, nombre de, tipo de, caducidad de, longitud de, duración de, pista de",
  pt: "exibir, lembrar, pesquisar, esqueceu, esqueci, nome do, nome da, validade da, validade do, tamanho da, dica de, dica da",
  ja: "最大",
  ko: "최대",
  zh: "显示, 顯示, 隐藏, 隱藏, 记住, 記住, 忘记, 忘記, 搜索, 搜尋",
};

/** Articles that may stand between a modifier and the name. */
export const ARTICLES: Phrases = "the, a, your, my, new, this, le, la, l, el, tu, su, mi, o, sua, minha, a sua";

/** Words just after a secret's name that make it one of the secret's properties: "Token name". */
export const PROPERTIES: Lexicon = {
  en: `name, names, id, type, label, title, description, note, count, limit, usage, length, size, hint, strength,
    policy, rules, requirements, expiry, expiration, lifetime, ttl, timeout, scope, scopes, permissions, url, uri,
    endpoint, path, file, prefix, param, question, manager, visibility, toggle, status, method, format, version,
    symbol, address, amount, balance, price, ref, arn, hash, fingerprint, algorithm, header, field, issuer, ending,
    resets, attempts, requests, failures, changes, age, history, days, rotation, contract, encoder, hasher, kdf, iterations, window, period, regex, pattern, audience,
    nickname, owner, region, subject, sender, template, claim, attribute, mount, provider, source, location, duration, validity, interval`,
  de: "endet, versuche, länge, name, typ, hinweis, richtlinie, gültigkeit, ablauf*, beschreibung, version",
  fr: "se terminant, expiration, tentatives",
  es: "terminada, termina, intentos",
  pt: "terminado, final, tentativas",
  ja: "名, の名前, 有効期限, の有効期限, 有効期間, の有効期間, の説明, 数, ヒント, のヒント, の長さ, の種類, ポリシー",
  ko: "이름, 설명, 힌트, 길이, 유형, 정책, 유효 기간, 버전",
  zh: "名称, 名稱, 类型, 類型, 描述, 强度, 強度, 提示, 数量, 长度, 長度, 最小长度, 版本, 策略, 过期时间",
};

/** The same for a field's name only: in prose, the secret itself may follow "Token created". */
export const STATES: Lexicon = {
  en: "expires, expired, enabled, required, visible, changed, updated, created, last",
  de: "anzeigen, verbergen, vergessen, merken, suchen",
  fr: "oublié",
  es: "olvidada",
  pt: "esquecida",
  ja: "を表示, の表示, を隠す, をお忘れ, を忘れ, を検索",
  ko: "표시, 보기, 숨기기, 찾기, 검색, 만료",
  zh: "有效期",
};
