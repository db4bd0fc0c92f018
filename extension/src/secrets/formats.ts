// Secrets that say what they are by their prefix.

import { remembering } from "./memo";
import { matches, type Span, spanAt } from "./spans";

/**
 * Each pattern ends at the shortest valid length, and the match is then extended over the rest of the word.
 * That survives longer versions of a format, and keeps unbounded counted loops away from the regex stack.
 */
const FORMATS: Record<string, Record<string, RegExp>> = {
  token: {
    GitHub: /gh[pousr]_[A-Za-z\d]{30}|github_pat_\w{30}/,
    GitLab:
      /gl(?:pat|ptt|dt|rt|cbt|ft|imt|oas|soat|agent|ffct)-[\w-]{20}(?:[\w-]{0,300}(?:\.\w{2})?\.[a-z\d]{9})?|GR1348941[\w-]{20}/,
    Slack: /(?:xoxe\.)?xox[abceoprs]-\d[A-Za-z\d-]{9}|xoxd-[\w%/+-]{40,400}={0,2}|xapp-\d-[A-Za-z\d-]{10}/,
    Google: /ya29\.[\w.-]{20}|1\/\/0[\w-]{40}/,
    npm: /npm_[A-Za-z\d]{30}/,
    PyPI: /pypi-Ag[\w-]{40}/,
    RubyGems: /rubygems_[a-f\d]{40}/,
    "Hugging Face": /hf_[A-Za-z\d]{30}|api_org_[A-Za-z\d]{30}/,
    Docker: /dckr_[op]at_[\w-]{20}|SWMTKN-1-[a-z\d]{40}/,
    DigitalOcean: /do[opr]_v1_[a-f\d]{60}/,
    Shopify: /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32}/,
    Atlassian: /AT[AC]TT3[\w=-]{40}(?:[\w-]{0,300}=)?|ATBB[A-Za-z\d]{28}|BBDC-[A-Za-z\d+/]{32,100}/,
    Vault: /hv[sbr]\.[\w-]{24}/,
    Databricks: /dapi[a-f\d]{32}/,
    Grafana: /glsa_\w{32}|(?:glc_eyJ|eyJrIjoi)[A-Za-z\d+/]{30,400}={0,2}/,
    Sentry: /sntry[su]_[A-Za-z\d+/=_]{40,400}/,
    Notion: /ntn_[A-Za-z\d]{40}|secret_[A-Za-z\d]{43}/,
    Netlify: /nfp_[A-Za-z\d]{36}/,
    Supabase: /sbp_[a-f\d]{40}|sb_secret_[\w-]{20}/,
    Square: /sq0(?:atp|csp)-[\w-]{22}/,
    Figma: /figd_[\w-]{36}/,
    Doppler: /dp\.(?:pt|st|sa|ct)\.[\w.-]{40}/,
    Telegram: /(?:bot)?\d{8,10}:AA[\w-]{32}/,
    Discord: /[MNO][\w-]{23,25}\.[\w-]{6}\.[\w-]{27}/,
    Cloudflare: /cf[ua]t_[A-Za-z\d]{40}|eyJhIjoi[A-Za-z\d+/]{100,400}={0,2}/,
    Vercel: /vc[aikpr]_[\w-]{40}/,
    Heroku: /HRKU-[\w-]{36}/,
    "Fly.io": /fm[12][ar]?_[A-Za-z\d+/]{80,2000}={0,3}|fo1_[\w-]{43}/,
    Terraform: /[A-Za-z\d]{14}\.atlasv1\.[\w-]{60}/,
    Pulumi: /pul-[a-f\d]{40}/,
    CircleCI: /CCIP(?:AT|RJ)_\w{40}/,
    Buildkite: /bk(?:ua|a[ajr]|[cp]t)_[\w-]{40}/,
    Artifactory: /AKCp[A-Za-z\d]{68}|cmVmd[A-Za-z\d]{59}/,
    Sonar: /sq[apu]_[a-f\d]{40}/,
    Sourcegraph: /sgp_\w{40}/,
    OpenShift: /sha256~[\w-]{43}/,
    Dynatrace: /dt0[a-z]\d\d\.[A-Za-z\d]{24}\.[A-Za-z\d]{64}/,
    PlanetScale: /pscale_(?:tkn|oauth|pw)_[\w.-]{32}/,
    Airtable: /pat[A-Za-z\d]{14}\.[a-f\d]{64}/,
    HubSpot: /pat-(?:na|eu)\d-[A-Za-z\d]{8}-[A-Za-z\d-]{27}/,
    Meta: /EAA[A-Za-z\d]{90}/,
    Salesforce: /00D[A-Za-z\d]{12}![\w.]{80,260}/,
    "1Password": /ops_eyJ[A-Za-z\d+/]{100,2000}={0,3}/,
    Deno: /ddp_[A-Za-z\d]{36}/,
    Apify: /apify_api_[A-Za-z\d]{34}/,
  },
  key: {
    AWS: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b|(?:ABSK|bedrock-api-key-)[A-Za-z\d+/]{100,3000}={0,2}/,
    Google: /AIza[\w-]{30}|GOCSPX-[\w-]{24}|AQ\.Ab8[\w-]{40}/,
    Stripe: /[sr]k_(?:live|test|prod)_[A-Za-z\d]{16}|whsec_[A-Za-z\d+/]{24,100}={0,2}/,
    OpenAI: /sk-(?:proj|svcacct|admin|or-v1|lf|api)-[\w-]{20}|sk-[A-Za-z\d]{32}/,
    Anthropic: /sk-ant-[\w-]{20}/,
    Gitea: /gt[oa]_[a-z\d]{40}/,
    SendGrid: /SG\.[\w-]{16,32}\.[\w-]{30}/,
    Mailgun: /key-[a-f\d]{32}\b/,
    Groq: /gsk_[A-Za-z\d]{40}/,
    xAI: /xai-[A-Za-z\d]{60}/,
    Perplexity: /pplx-[A-Za-z\d]{40}/,
    Replicate: /r8_[A-Za-z\d]{36}/,
    Linear: /lin_(?:api|oauth)_[A-Za-z\d]{36}/,
    Postman: /PMAK-[a-f\d]{24}-[a-f\d]{30}/,
    Tailscale: /tskey-[a-z]{3,8}-[A-Za-z\d]{6,20}-[A-Za-z\d]{20}/,
    age: /AGE-SECRET-KEY-1[A-Z\d]{50}/,
    Cloudflare: /cfk_[A-Za-z\d]{40}|v1\.0-[a-f\d]{24}-[a-f\d]{100}/,
    Entra: /[\w~.-]{3,5}\dQ~[\w~.-]{31,34}/,
    Alibaba: /LTAI[A-Za-z\d]{17}/,
    "1Password": /A3-[A-Z\d]{6}-[A-Z\d]{5,11}(?:-[A-Z\d]{5}){3}/,
    Brevo: /x(?:key|smtp)sib-[a-f\d]{64}/,
    Mailchimp: /[a-f\d]{32}-us\d\d?\b/,
    Resend: /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}/,
    Render: /rnd_[A-Za-z\d]{28}/,
    Neon: /napi_[A-Za-z\d]{64}/,
    MongoDB: /mdb_sa_sk_[\w-]{40}/,
    Elastic: /essu_[\w-]{60,200}={0,2}/,
    NuGet: /oy2[a-z2-7]{43}/,
    "New Relic": /NRAK-[A-Z\d]{27}/,
    PostHog: /phx_[\w-]{41}/,
    Paddle: /pdl_(?:live|sdbx)_apikey_\w{50}/,
    NVIDIA: /nvapi-[\w-]{60}/,
    Cerebras: /csk-[a-z\d]{48}/,
    Together: /tgp_v1_[\w-]{43}/,
    Pinecone: /pcsk_\w{60}/,
    LangSmith: /lsv2_(?:pt|sk)_[a-f\d]{32}/,
    "Weights & Biases": /wandb_v1_\w{70}/,
  },
};

const patternOf = remembering((kind) => {
  const sources = Object.values(FORMATS[kind] ?? {}).map((format) => format.source);
  return new RegExp(`(?:(?<![A-Za-z\\d])|(?=[a-z]{3}_))(?=\\S{15})(?:${sources.join("|")})[\\w-]*`, "g");
});

/** Any key has a long run in which capitals or digits turn up among the letters. Most words and addresses have none. */
const MAY_BE_KEY = /(?:[a-z][A-Z\d]|[A-Z][A-Z\d]|\d[A-Za-z])[\w+/.~%-]{6}|[a-z]{20}/;

/** Takes the whole dotted word, so that a failed candidate is never scanned twice. */
const DOTTED_JSON = /(?<![A-Za-z\d])eyJ[\w.-]*/g;
/** Three parts when signed and five when encrypted. Two are enough, since displays cut long values short. */
const JWT = /^[\w-]+\.[\w-]*(?:\.[\w-]*){0,3}(?<!\.)/;
const MIN_JWT = 30;
const MIN_LENGTH = 16;

/** Documentation writes `ghp_xxxxxxxx…`, and dashboards show a prefix and a mask. */
const FILLER = /[xX]{12}|0{16}|your[_-]|example$/i;

export function findFormats(text: string): Span[] {
  const spans: Span[] = [];
  if (text.length < MIN_LENGTH || !MAY_BE_KEY.test(text)) return spans;
  for (const kind in FORMATS) {
    for (const match of matches(text, patternOf(kind))) {
      if (!FILLER.test(match[0].slice(0, 32))) spans.push(spanAt(match.index, match[0], kind));
    }
  }
  for (const match of matches(text, DOTTED_JSON)) {
    const jwt = JWT.exec(match[0])?.[0] ?? "";
    if (jwt.length >= MIN_JWT && jwt.includes(".")) spans.push(spanAt(match.index, jwt, "jwt"));
  }
  return spans;
}
