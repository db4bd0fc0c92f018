import { saysChallenge, saysSignIn } from "../../src/words/pages";
import { table } from "../table";

table(
  saysSignIn,
  true,
  `Sign in | Login | Sign In - Gitea: Git with a cup of tea | Log in to your account | Anmelden
  | Se connecter | Iniciar sesión | Entrar | ログイン | 로그인 | 登录 | 登入`,
);
table(
  saysSignIn,
  false,
  `Sign out | Sign up | Signed in as Ada | Design in practice | Login history | Blog index | 退出登录
  | Entrar en la universidad | Why so many people find it hard to log in on a Monday morning`,
);

table(
  saysChallenge,
  true,
  `Verify you are human | Just a moment... | CAPTCHA | reCAPTCHA | I’m not a robot
  | Ich bin kein Roboter | Je ne suis pas un robot | No soy un robot | Não sou um robô | 私はロボットではありません
  | 로봇이 아닙니다 | 请稍候… | 人機驗證`,
);
table(saysChallenge, false, "Human resources | Just a moment of your time | Coding challenge | Verify your email | ");
