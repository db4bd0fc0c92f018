import assert from "node:assert/strict";
import { test } from "node:test";
import { isDismissal } from "../../src/words/dismissals";
import { riskOfLabel } from "../../src/words/risky";
import { table } from "../table";

table(
  riskOfLabel,
  "payment",
  `Pay | Pay $12.00 | Buy now | Place order | Confirm and pay | Submit order | Subscribe
  | Donate | Send money | ＢＵＹ | Jetzt kaufen | Zahlungspflichtig bestellen | Payer 12 € | Finalizar compra
  | Comprar agora | 今すぐ購入 | 注文を確定する | 결제하기 | 立即支付 | 確認付款 | 提交订单`,
);

table(
  riskOfLabel,
  "deletion",
  `Delete | Delete this repository | Yes, delete | Permanently delete | De\u200blete
  | 🗑 Remove | Revoke access | Cancel subscription | I understand the consequences, delete this repository
  | Remove payment method | Delete merge request | Delete history | Konto löschen | KONTO LOSCHEN | Supprimer le compte | Sí, eliminar
  | Don't ask again and delete | Close merge request and delete branch | I understand the consequences, delete this merge request
  | Excluir conta | 削除する | アカウントを削除 | 계정 삭제 | 删除此仓库 | 刪除 | 删除记录`,
);

table(
  riskOfLabel,
  "action",
  `Send | Submit | Post | Save and publish | Transfer ownership | Grant access
  | Authorize Acme | Allow | Merge pull request | Squash and merge | Create merge commit | Approve | Share | Invite
  | Deploy to production | Send request | Send logs | Nachricht senden | Envoyer | Publicar | Compartilhar | 送信 | 보내기 | 发送 | 發佈`,
);

table(
  riskOfLabel,
  undefined,
  `Orders | Payments | Sent | Deleted items | Shared with me | Merge requests
  | PayPal history | Sender | Order history | Order #1042 | My order | New post | Deploy keys | Remove filter
  | Issues and merge requests | Close and remove filter
  | New merge request | Don't allow | Cancel | Save | How to delete your account | Buyer protection
  | Ten things to know before you buy a house in the country | Bestellungen | Gesendet | Nicht erlauben
  | Zahlen und Fakten | Commandes | Enviados | Pedidos | 注文履歴 | 削除済み | 送信者 | 非公開 | 주문 내역 | 삭제됨 | 已删除
  | 支付方式 | 我的订阅 | 支付宝 | 合并请求 | `,
);

table(
  isDismissal,
  true,
  "Cancel | Close | No | No, thanks | Not now | ← Back | × | ✕ | Schließen | Annuler | キャンセル | 취소 | 關閉",
);
table(isDismissal, false, "Cancel subscription | Close account | No, delete it | OK | Backup | 取消订单 | ✓ | ");

test("a huge label is judged by its beginning", () => {
  assert.equal(riskOfLabel(`Delete ${"a ".repeat(500_000)}`), "deletion");
});
