import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Banner } from "./Banner";
import { Splitter } from "./controls/Splitter";
import { EditorPane } from "./editor/EditorPane";
import { Header } from "./Header";
import { notice } from "./notices";
import { Panel } from "./panel/Panel";
import { Figures } from "./view/Figures";
import { Stage } from "./view/Stage";

const editorWidth = signal(Math.max(240, Math.round(Math.min(0.32 * innerWidth, 780))));
const panelWidth = signal(300);

function Notice(): JSX.Element {
  return (
    <div class="notice" role="status">
      {notice.value && <p class={`chip ${notice.value.kind}`}>{notice.value.message}</p>}
    </div>
  );
}

export function App(): JSX.Element {
  return (
    <div
      class="app"
      style={{ "--editor": `${editorWidth.value}px`, "--panel": `${panelWidth.value}px` }}
    >
      <Header />
      <Banner />
      <main>
        <EditorPane />
        <Splitter side="left" width={editorWidth} />
        <Stage />
        <Splitter side="right" width={panelWidth} />
        <Panel />
      </main>
      <footer>
        <a href="licences.txt" target="_blank" rel="noreferrer">
          Licences
        </a>
        <Figures />
      </footer>
      <Notice />
    </div>
  );
}
