// The other words around a value: vague names, the names of what is no secret, and what a page is about.

import type { Lexicon, Phrases } from "../words/phrases";

/** Too vague for a field's name, and enough beside a random-looking string. */
export const SOME_KEY: Lexicon = {
  en: "key, keys, secrets, tokens, salt, pepper, seed, pat",
  de: "*schlüssel, *tokens",
  fr: "clé, clés, clef, jetons",
  es: "claves, llave",
  pt: "chave, chaves",
  ja: "キー, 鍵",
  ko: "키, 비밀",
  zh: "凭据, 凭证, 憑證",
};

export const SOME_CODE: Lexicon = {
  en: "*code, tan",
  de: "*code",
  fr: "code",
  es: "código",
  pt: "código",
  ja: "コード",
  ko: "코드",
  zh: "代码, 代碼, 码, 碼",
};

/** What a user name and its password are called together, and words that may mean a password. */
export const SOME_PASSWORD: Lexicon = {
  en: "login, log in, sign in, creds, auth, pass",
  de: "zugangsdaten, anmeldedaten, zugang",
  fr: "identifiants",
  es: "credenciales, clave",
  pt: "credenciais",
  ja: "ログイン情報, 認証情報",
  ko: "로그인 정보",
  zh: "登录信息, 登入資訊",
};

export const PUBLIC_KEYS: Lexicon = {
  en: `public key, public keys, publishable key, site key, host key, ssh key, ssh keys, gpg key, gpg keys, pgp key,
    deploy keys, foreign key, cache key, cache, object key, partition key, sort key, idempotency key,
    issue key, project key, routing key, s3 key, kms key, translation key`,
  de: "website-schlüssel, öffentlicher schlüssel, öffentlichen schlüssel, öffentliche schlüssel, ssh-schlüssel, gpg-schlüssel",
  fr: "clé du site, clé de site, clé publique, clés publiques, clé ssh, clés ssh",
  es: "clave del sitio, clave de sitio, clave pública, claves públicas, llave pública, clave ssh, claves ssh",
  pt: "chave do site, chave pública, chaves públicas, chave ssh, chaves ssh, chave pix, chave aleatória",
  ja: "サイトキー, 公開鍵, 公開キー, ssh キー",
  ko: "사이트 키, 공개 키, ssh 키",
  zh: "网站密钥, 站点密钥, 公钥, 公鑰, 公开密钥, 公開金鑰, ssh 密钥",
};

/** A database calls a row's id so, and a cloud service the first of its two secrets. */
export const PRIMARY_KEY: Lexicon = {
  en: "primary key",
  de: "primärschlüssel",
  fr: "clé primaire",
  es: "clave primaria",
  pt: "chave primária",
  ja: "主キー, プライマリ キー",
  ko: "기본 키",
  zh: "主键, 主鍵",
};

export const DIGESTS: Lexicon = {
  en: `commit, commits, committed, sha, md 5, parent, parents, tree, blob, checksum, checksums, digest, hash, hashes,
    revision, changeset, fingerprint, fingerprints, thumbprint, e tag, integrity, merged, reverts`,
  de: "prüfsumme, fingerabdruck, ursprung",
  fr: "somme de contrôle, empreinte, révision",
  es: "suma de verificación, huella",
  pt: "soma de verificação, impressão digital",
  ja: "コミット, ハッシュ, チェックサム, フィンガープリント",
  ko: "커밋, 해시, 체크섬, 지문",
  zh: "提交, 哈希, 雜湊, 校验和, 指纹, 指紋",
};

export const IDENTIFIERS: Lexicon = {
  en: `id, ids, uuid, guid, sid, arn, identifier, number, no, nr, ref, reference, request, trace, build, version, address,
    name, user, username, account, email, file, phone, tel, call, hotline, fax, isbn, doi, iban, port, host, server, database,
    project, organization, workspace, tenant, bucket, region, zone, owner, author, contract, wallet, ssid, network, device, model, room, total, amount, count, ending in, last four, last 4, txn, tx, kid, job, organisation, instance, codes sent, logins, sign-ins, users, requests, attempts`,
  de: "kennung, *nummer, telefon, benutzer, *name, konto, betrag, gerät, projekt, mandant, besitzer",
  fr: "identifiant, numéro, n, référence, téléphone, utilisateur, nom, compte, montant, projet, propriétaire, appareil",
  es: "identificador, número, referencia, teléfono, usuario, nombre, cuenta, importe, folio, proyecto, organización, propietario, dispositivo, versión",
  pt: "telefone, nome, conta, protocolo, projeto, organização, proprietário, versão",
  ja: "番号, 識別子, 電話, ユーザー名, アカウント, 金額, ポート, 下4桁, 末尾, プロジェクト, 組織, バージョン",
  ko: "번호, 식별자, 전화, 사용자, 아이디, 계정, 금액, 포트, 끝자리, 고객센터, 프로젝트, 조직, 버전",
  zh: "号, 號, 号码, 號碼, 标识符, 电话, 電話, 致电, 客服, 用户名, 账户, 帳戶, 金额, 端口, 发送量, 次数, 项目, 組織, 组织, 版本",
};

/** What has a number or a code that is no secret. */
export const THINGS: Lexicon = {
  en: `ticket, case, serial, vin, chassis, transaction, approval, customer, member, employee, student, patient, vendor, supplier, agent code, client code, product, item, part, sku, barcode, status,
    response, postal, postcode, zip, area, country, sort, bank, swift, branch, tax, hs, tariff, dialling, dialing, course, class, color, colour,
    cost center, cost centre, reason code, return code, result code, event code, module code, company code`,
  de: "firmen*, filial*, schul*, kunden*, mitglied*, mitarbeiter*, lieferant*, artikel*, produkt*, status*, vorgang*, postleitzahl, plz",
  fr: "code client, adhérent, étudiant, fournisseur, agence, dossier, établissement, entreprise, société, produit, article, banque, guichet",
  es: "cliente, socio, alumno, empleado, proveedor, empresa, centro, sucursal, producto, barras",
  pt: "aluno, matrícula, fornecedor, empresa, loja, produto, cep",
  ja: "社員, 企業, 会社, 学校, 店舗, 商品, 会員, ステータス, 郵便, バーコード",
  ko: "학교, 회사, 기관, 종목, 회원, 고객, 상품, 상태, 우편",
  zh: "院校, 学校, 公司, 机构, 基金, 股票, 会员, 客户, 商品, 状态, 邮政, 邮编, 郵遞",
};

/** The things that whole messages are about, in which "your code" is no secret either. */
export const BUSINESS: Lexicon = {
  en: `order, invoice, receipt, refund, claim, approved, tracking, shipment, shipping, delivery, parcel, booking, reservation,
    road, street, boarding pass, flight, trip, seat, hotel, check-in, promo, promotion, promotional, coupon, discount, voucher, offer, referral, checkout, off, error, failed,
    fault, exit, exited`,
  de: "bestell*, auftrag*, rechnung*, sendung*, buchung*, reservierung*, flug*, gutschein*, rabatt*, aktions*, fehler*",
  fr: "commande, facture, suivi, colis, réservation, vol, réduction, promotionnel, remise, parrainage, erreur",
  es: "pedido, factura, seguimiento, envío, reserva, vuelo, localizador, descuento, cupón, promocional",
  pt: "fatura, rastreio, rastreamento, encomenda, voo, desconto, cupom, cupão, erro",
  ja: "注文, 請求書, 追跡, 予約, クーポン, 割引, プロモーション, キャンペーン, エラー",
  ko: "주문, 송장, 배송, 예약, 쿠폰, 할인, 프로모션, 오류, 에러",
  zh: "订单, 訂單, 发票, 發票, 快递, 运单, 预订, 預訂, 航班, 优惠, 優惠, 折扣, 错误, 錯誤",
};

/** The same for words that name nothing: a code that approves a payment is secret, and that on its receipt is not. */
export const DEALINGS: Lexicon = {
  en: "payment, paid, amount, total, booked, appointment, donation, pickup, city, district, save, points, application form, the form",
  de: "*zahlung, bezahlt, betrag, gebucht, termin, spende, verwendungszweck, formular, antrag",
  fr: "paiement, payé, montant, réservé*, rendez-vous, formulaire",
  es: "pago, pagado, importe, reservad*, cita, formulario",
  pt: "pagamento, comprovante, agendamento, nota fiscal, formulário",
  ja: "支払, 決済, 領収, ポイント",
  ko: "결제, 영수증, 적립",
  zh: "支付, 付款, 收据, 积分",
};

/** A code in such a message tells what went wrong. */
export const FAILING: Lexicon = {
  en: "error, failed, failure, fails, could not, couldn't, unable, declined, denied, rejected, went wrong, unavailable, timed out",
  de: "fehler*, fehlgeschlagen, konnte nicht, abgelehnt, verweigert, nicht möglich",
  fr: "erreur, échec, échoué, impossible, refusé*",
  es: "error, falló, fallid*, no se pudo, no se ha podido, no pudimos, rechazad*, denegad*",
  pt: "erro, falha, falhou, não foi possível, recusad*, negad*",
  ja: "エラー, 失敗, できません",
  ko: "오류, 에러, 실패",
  zh: "错误, 錯誤, 失败, 失敗, 异常, 无法",
};

/** What a message says when it proves who someone is. */
export const SIGNING_IN: Lexicon = {
  en: `sign in, signing in, signed in, signing up, setting up your account, log in, logging in, verify*, verification, authenticat*, two-factor, two-step, 2-step, 2fa,
    one-time, reset, forgot, to confirm, to approve, to authorise, to authorize, confirm your email, confirm your account, access your account, it's you,
    t request, not request, t ask, not ask, you asked for, you requested, t you, not you, minutes, your device, your tv, unlock, activate, door, gate,
    lockbox, key safe, keypad, alarm`,
  de: "anmeld*, anzumelden, einloggen, verifizier*, bestätigen, freizugeben, freigabe*, zurücksetzen, zurückzusetzen, minuten, tür, türcode, haustür*",
  fr: "connecter, connexion, vérifi*, réinitialis*, confirmer, valider, porte, portail",
  es: "iniciar sesión, inicio de sesión, ingreso, ingresar, verific*, restablecer, confirmar, autorizar, minutos, puerta",
  pt: "entrar, acessar, redefinir, portão",
  ja: "ログイン, サインイン, 認証, 本人確認, 再設定, 分間, 分以内, 桁の数字",
  ko: "로그인, 인증, 본인 확인, 재설정, 분 이내, 분 후, 분간",
  zh: "登录, 登入, 验证, 驗證, 重置, 重設, 分钟, 分鐘",
};

/** Only a secret comes with such a warning, whatever else its message is about. */
export const WARNING: Lexicon = {
  en: "not share, t share, never share, never ask, never call, with anyone, to anyone",
  de: "niemand*, nicht weiter, niemals weiter, an dritte",
  fr: "ne le partagez, ne partagez, communiquez, à personne",
  es: "no lo compartas, no la compartas, no compartas, comparta, con nadie, a nadie",
  pt: "não compartilhe, não o compartilhe, partilhe, ninguém",
  ja: "教えない, 共有しない",
  ko: "타인",
  zh: "泄露, 他人",
};

/** A sign-in is confirmed by a number, and a booking mostly by letters. */
export const CONFIRMING: Lexicon = {
  en: "confirm*, activation, sign up, registration",
  de: "bestätig*, aktivierung*, registrierung",
  fr: "confirm*, activation, inscription",
  es: "confirm*, activación, registro",
  pt: "confirm*, ativação, cadastro",
  ja: "確認, 登録",
  ko: "확인, 가입",
  zh: "确认, 確認, 注册, 註冊",
};

/** What a page says beside a seed phrase, if not its name. */
export const WALLET: Lexicon = {
  en: "wallet, seed, 12 words, 24 words, twelve words, these words",
  de: "wallet, wörter",
  fr: "portefeuille, ces mots, 12 mots, 24 mots",
  es: "billetera, cartera, monedero, estas palabras, 12 palabras, 24 palabras",
  pt: "carteira, estas palavras, 12 palavras, 24 palavras",
  ja: "ウォレット, 単語",
  ko: "지갑, 단어",
  zh: "钱包, 錢包, 单词",
};

export const SECURITY_QUESTION: Lexicon = {
  en: "security question, security questions, secret question",
  de: "sicherheitsfrage*",
  fr: "question de sécurité, question secrète",
  es: "pregunta de seguridad, pregunta secreta",
  pt: "pergunta de segurança, pergunta secreta",
  ja: "秘密の質問",
  ko: "보안 질문",
  zh: "安全问题, 密保问题, 安全問題",
};

export const ANSWER: Phrases = "answer, antwort, réponse, respuesta, resposta, 答え, 回答, 답변, 答案";

export const PAYMENT_CARD: Lexicon = {
  en: "card, cardholder, visa, mastercard, amex, american express, debit, valid thru, exp, expiry",
  de: "*karte, karteninhaber, gültig bis",
  fr: "carte, cb",
  es: "tarjeta",
  pt: "cartão",
  ja: "カード",
  ko: "카드",
  zh: "卡",
};

export const ENTERING: Lexicon = {
  en: "enter, use, type",
  de: "gib, geben, eingeben, verwende*, nutze*",
  fr: "saisis*, entrez, utilise*",
  es: "introduce, introduzca, ingresa, ingrese, usa, utiliza, escribe",
  pt: "digite, insira, informe",
  ja: "入力",
  ko: "입력",
  zh: "输入, 輸入, 使用",
};

/** What a page says when it shows a secret for the only time. */
export const REVEALS: Lexicon = {
  en: `shown again, displayed again, see it again, view it again, see this again, show it again, shown once,
    shown only once, only be shown, only time, copy it now, your new token, your new key, keep it secret`,
  de: "nicht erneut angezeigt, nicht mehr angezeigt, nicht wieder angezeigt, nicht noch einmal, nur einmal angezeigt",
  fr: "plus affiché, plus affichée, affiché à nouveau, copiez-le maintenant, copiez-la maintenant, qu'une seule fois",
  es: "no se volverá a mostrar, no se mostrará de nuevo, cópielo ahora, cópialo ahora, cópiala ahora, volver a verl*",
  pt: "mostrado novamente, mostrada novamente, exibido novamente, exibida novamente, copie-o agora, copie-a agora",
  ja: "再表示され, 再表示でき, 二度と表示, 再度表示, 一度しか表示, 一度だけ表示",
  ko: "다시 표시되지, 다시 볼 수 없, 다시 확인할 수 없, 한 번만 표시",
  zh: "不会再次显示, 不会再显示, 显示一次, 无法再次查看, 不會再次顯示, 不會再顯示, 顯示一次",
};

/** What a page that sets up an authenticator app speaks of. */
export const AUTHENTICATOR: Lexicon = {
  en: "authenticator, authentication app, two-factor, multi-factor, 2fa, mfa, totp, otp, otpauth, two-step, 2-step, lose your device, lose your phone",
  de: "zwei-faktor*, zweistufig*, zwei schritten, authentifizierungs-app, authentifikator",
  fr: "deux facteurs, deux étapes, double authentification, application d'authentification, authentificateur",
  es: "dos factores, dos pasos, doble factor, aplicación de autenticación, app de autenticación, autenticador*",
  pt: "dois fatores, duas etapas, dois passos, aplicativo de autenticação, app de autenticação",
  ja: "認証アプリ, 認証システム, 二要素, 2要素, 多要素, 2 段階, 二段階",
  ko: "인증 앱, 인증기, 2단계, 이중 인증",
  zh: "验证器, 驗證器, 两步, 兩步, 双重, 雙重, 双因素, 二步",
};

/** How such a page hands over its key. */
export const SCANNING: Lexicon = {
  en: "qr, qrcode, barcode, scan, manually, manual entry",
  de: "scannen, scanne, manuell",
  fr: "scannez, scanner, manuellement",
  es: "escane*, manualmente",
  pt: "digitalize",
  ja: "スキャン, 読み取, 手動",
  ko: "스캔, 수동",
  zh: "二维码, 二維碼, 扫描, 掃描, 扫码, 手动",
};
