// What pages say when only a person can go on.

import type { Lexicon } from "./phrases";

export const SIGN_IN: Lexicon = {
  en: "sign in, sign into, sign on, log in, log into, log on, enter your password, authentication required",
  de: "anmelden, anmeldung, einloggen, melde dich an, melden sie sich an",
  fr: "se connecter, me connecter, connexion, connectez-vous, s'identifier, identifiez-vous",
  es: "iniciar sesión, inicia sesión, inicie sesión, inicio de sesión, identifícate",
  pt: "iniciar sessão, inicie sessão",
  ja: "ログイン, サインイン",
  ko: "로그인",
  zh: "登录, 登入, 登錄",
};

/** Everyday verbs that mean signing in only when they stand alone. */
export const SIGN_IN_ALONE = "entrar, acceder, ingresar, acessar";

/** Headings of a signed-in user's settings. */
export const ABOUT_SIGN_IN: Lexicon = {
  en: "history, activity, attempts, settings, methods, options, how to, last login, last sign in",
  de: "verlauf, einstellungen, letzte anmeldung, newsletter",
  fr: "historique, paramètres, dernière connexion",
  es: "historial, configuración",
  pt: "histórico, configurações",
  ja: "履歴, 設定, ログイン中, 最終ログイン",
  ko: "기록, 내역, 설정",
  zh: "记录, 記錄, 历史, 设置, 已登录, 已登入, 退出登录",
};

export const CHALLENGE: Lexicon = {
  en: `*captcha, you are human, you're human, you are a human, you're a human, are you human, are you a human,
    not a robot, not a bot, are you a robot, human verification, checking your browser, verifying your browser,
    checking if the site connection is secure, unusual traffic, complete the security check, press and hold to confirm`,
  de: "kein roboter, ein mensch sind, ein mensch bist, sind sie ein mensch, browser wird überprüft",
  fr: "pas un robot, vous êtes humain, vous êtes un humain, êtes un être humain, vérification de votre navigateur",
  es: "no soy un robot, no eres un robot, eres humano, eres un ser humano, es un ser humano, comprobando tu navegador",
  pt: "não sou um robô, não é um robô, você é humano, você é um humano, verificando seu navegador",
  ja: "ロボットではありません, ロボットではない, 人間であること, 画像認証",
  ko: "로봇이 아닙니다, 로봇이 아님, 사람인지 확인, 자동입력 방지, 보안 문자",
  zh: "人机验证, 人機驗證, 人机身份验证, 不是机器人, 不是機器人, 您是真人, 您是人類, 滑块验证, 拖动滑块",
};

/** Titles of interstitial pages, which are also everyday phrases inside a longer text. */
export const CHALLENGE_ALONE: Lexicon = {
  en: "just a moment, attention required, attention required cloudflare, security check, one more step, press hold",
  de: "nur einen moment, einen moment bitte, sicherheitsüberprüfung",
  fr: "un instant, vérification de sécurité",
  es: "un momento, verificación de seguridad",
  pt: "um momento, verificação de segurança",
  ja: "しばらくお待ちください",
  ko: "잠시만 기다리십시오",
  zh: "请稍候, 請稍候, 安全验证, 安全驗證",
};
