import { secretKindOfName } from "../../src/secrets/names";
import { table } from "../table";

const NAMES: [kind: string | undefined, names: string][] = [
  [
    "password",
    `Password | user[password] | newPassword2 | password_confirmation | passwd | pass | Passphrase | DB_PASS
    | Password (required) | Username or password | Neues Passwort | Mot de passe | Contraseña | contrasena | Senha
    | パスワード | 비밀번호 | 密码 | 密碼 | ＰＡＳＳＷＯＲＤ`,
  ],
  [
    "code",
    `PIN | otp | one-time-code | Verification code | securityCode | recovery_codes | Enter the 6-digit code
    | Bestätigungscode | Code de vérification | 確認コード | 인증번호 | 验证码`,
  ],
  ["card", "Card number | cc-number | cardNumber | CVV | cvc2 | card[cvc] | Kreditkartennummer | カード番号 | 卡号"],
  [
    "key",
    `API key | x-api-key | apiKey | userAPIKey | client_secret | AWS_SECRET_ACCESS_KEY | Private key | Seed phrase
    | Clé d’API | APIキー | 密钥`,
  ],
  [
    "token",
    `Token | access_token | csrf-token | _csrf | csrfmiddlewaretoken | authenticity_token | sessionId | PHPSESSID
    | JSESSIONID | Authorization | password_reset_token | Jeton | アクセストークン | 令牌`,
  ],
  [
    undefined,
    `Token name | Key name | API key name | keyword | Search tokens | max_tokens | token_type | passenger | shipping
    | postal code | promo code | country code | Name on card | Show password | Forgot your password? | author
    | secretary | public key | key | code | Boarding pass | nextPageToken | Password hint | csrf-param | spinner
    | Nom du jeton | Passwort anzeigen | トークン名 | 显示密码 | 토큰 이름 | 암호화`,
  ],
];

for (const [kind, names] of NAMES) table(secretKindOfName, kind, names);
