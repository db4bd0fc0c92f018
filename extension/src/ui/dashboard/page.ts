import type { UiState } from "../../shared/ui";
import { callout, h, setText } from "../kit/dom";
import { on } from "../kit/events";
import { group, shownIf, type View } from "../kit/view";
import { framingAlert, pausedAlert } from "../parts/alerts";
import { brand } from "../parts/brand";
import { linkState } from "../parts/link-state";
import { pauseControl } from "../parts/pause";
import { agentsSection } from "./agents";
import { approvalsSection } from "./approvals";
import { auditSection } from "./audit";
import { pairingSection } from "./pairing";
import { runsSection } from "./runs/section";
import type { Section } from "./section";
import { settingsSection } from "./settings/section";
import { sitesSection } from "./sites";
import { vaultSection } from "./vault/section";

interface Destination {
  title: string;
  link: HTMLAnchorElement;
  section: Section;
}

export function dashboardPage(): View<UiState> {
  const home = destination("Agents", agentsSection());
  const destinations = [
    home,
    destination("Sites", sitesSection()),
    destination("Approvals", approvalsSection()),
    destination("Settings", settingsSection()),
    destination("Audit", auditSection()),
    destination("Vault", vaultSection()),
    destination("Runs", runsSection()),
    destination("Pairing", pairingSection()),
  ];
  const sections = destinations.map(({ section }) => section);
  const heading = h("h1", { tabindex: -1 });
  const status = linkState();
  const pause = pauseControl();
  const alerts = [pausedAlert(), framingAlert(), throwawayAlert()];

  const nav = h("nav", { "aria-label": "Sections" }, ...destinations.map(({ link }) => link));
  const element = h(
    "div",
    { class: "dashboard" },
    h("header", {}, brand(), status.element, nav, pause.element),
    h("main", {}, ...alerts.map((view) => view.element), heading, ...sections.map((view) => view.element)),
  );

  function route(): void {
    const current = destinations.find(({ link }) => link.hash === location.hash) ?? home;
    setText(heading, current.title);
    document.title = `${current.title} · Drawbridge`;
    for (const { link, section } of destinations) {
      const open = section === current.section;
      link.ariaCurrent = open ? "page" : null;
      section.element.hidden = !open;
      section.setOpen?.(open);
    }
  }

  route();
  on(window, "hashchange", () => {
    route();
    window.scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  });

  return group(element, [status, pause, ...alerts, ...sections]);
}

function destination(title: string, section: Section): Destination {
  const name = title.toLowerCase();
  section.element.id = `section-${name}`;
  return { title, section, link: h("a", { href: `#${name}` }, title) };
}

function throwawayAlert(): View<UiState> {
  const text = " Its policy and vault are removed with it.";
  return shownIf(callout("plain", h("strong", {}, "This is a throwaway profile."), text), (state) => state.throwaway);
}
