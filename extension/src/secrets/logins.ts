// Passwords that have no name, and are told by their place beside a user: in a command or a connection string.

import { remembering } from "./memo";
import { looksRandom } from "./random";
import { matches, type Span, spanAt } from "./spans";
import { isOtherValue, isStandIn, MIXED, STRONG, strengthOf, WORD } from "./values";

const USER = String.raw`[\w.@\\-]{1,60}`;
const PASSWORD = String.raw`["']?(?<password>(?<=["'])[^"'\n]{3,200}|[^\s"'\x60]{3,200})`;
/** A line that names a user or a server, or runs something that needs a password. */
const SIGNS_IN = String.raw`(?<=(?: -[uUhHDS]| --(?:user|host)|sql|mongo|redis|login|pass|zip|7z|rar)[^\n|;&]{0,160})`;

const AT_HOST = /[:/][^\s:]{3,101}@/;
const OPTION = / --?[A-Za-z]/;
const ARGUMENTS = /["'], ?["'\w]/;

/** Each has a sign that is quick to look for, and the least strength that tells a password from whatever else may stand there. */
const PLACES: [sign: RegExp, least: number, source: string][] = [
  // user:password@host, also where the password has signs that would end an address
  [
    AT_HOST,
    WORD,
    String.raw`(?<![\w.-])(?!mailto|npm)[\w.-]{0,60}:(?!//|\d{1,5}/)(?<password>[^\s"'<>:/][^\s"'<>:]{2,100})@(?=tcp\(|unix\(|[\w.-]{1,100}(?::\d|/\w))(?!sha\d)`,
  ],
  [
    AT_HOST,
    MIXED,
    String.raw`(?<![\w./-])(?!mailto|npm)\w{1,30}[:/](?<password>[^\s"'<>:/]{4,100})@(?=[a-zA-Z/(]|\d+\.\d+\.\d+\.)(?!sha\d|v\d|latest)`,
  ],
  // -u user:password
  [
    OPTION,
    WORD,
    String.raw` (?:-[uUa]|-[sSLkfiv]{1,5}u|--(?:proxy-)?user|--auth)[ =]?["']?(?<user>${USER})[:%](?!\k<user>\s|\d{1,5}\s|//)(?<password>[^\s"']{3,200})`,
  ],
  // -pPASSWORD, -p PASSWORD
  [/ -p/, WORD, String.raw` -p(?<=(?:sql|maria)[^\n|;&]{0,160})${PASSWORD}`],
  [OPTION, MIXED, ` -(?:[pPwa] ?(?=["'])|p (?<=pass -p ))${SIGNS_IN}${PASSWORD}`],
  [OPTION, STRONG, ` -(?:p|[pPwa] )${SIGNS_IN}${PASSWORD}`],
  // auth=("user", "password")
  [ARGUMENTS, MIXED, String.raw`(?:[Aa]uth|[Cc]redentials?|login) ?[=:]? ?[(\[]["']${USER}["'], ?${PASSWORD}`],
  // add_user name password
  [/add_?user |net user |\/user:/, STRONG, `(?:add_?user |net user |/user:)${USER} ${PASSWORD}`],
  // connect(host, "user", "password")
  [ARGUMENTS, STRONG, String.raw`(?<=(?:[Cc]onnect|PDO)[^\n]{0,160}["']), ?(?=["'])${PASSWORD}`],
  // echo user:password | chpasswd
  [
    /echo /,
    MIXED,
    String.raw`echo (?:-n )?["']?(?:\w{1,30}:)?(?<password>[^\s"']{3,200})["']? ?\|[^\n]{0,120}(?:passw|sudo -S)`,
  ],
  // WIFI:S:network;P:password;
  [/WIFI:/, WORD, String.raw`WIFI:(?:[^\n]{0,100}?;)??P:(?<password>[^;\n]{3,100});`],
  // host:port:database:user:password
  [
    /:\d{4,5}:/,
    WORD,
    String.raw`(?<!\S)[\w.*-]{1,100}:\d{4,5}:[A-Za-z*][\w-]{0,60}:[\w-]{1,60}:(?<password>\S{3,200})`,
  ],
];

const ANY_SIGN = new RegExp([...new Set(PLACES.map(([sign]) => sign.source))].join("|"));
const patternOf = remembering((source) => new RegExp(source, "dg"));
const PORTS = /^[\d.:]+(?:\/(?:tcp|udp))?$/;

export function findLogins(text: string): Span[] {
  const spans: Span[] = [];
  if (!ANY_SIGN.test(text)) return spans;
  for (const [sign, least, source] of PLACES) {
    if (!sign.test(text)) continue;
    for (const { indices } of matches(text, patternOf(source))) {
      const [start, end] = indices?.groups?.password ?? [0, 0];
      const password = text.slice(start, end);
      if ((strengthOf(password) < least && !looksRandom(password)) || PORTS.test(password)) continue;
      if (!isStandIn(password, true) && !isOtherValue(password)) spans.push(spanAt(start, password, "password"));
    }
  }
  return spans;
}
