import { CircleAlert, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Diagnostic } from "../protocol";
import { script } from "../script/state";
import { session } from "../server";
import { cursor, editor, reveal } from "./editor";
import { CallHelp } from "./help";
import { placeOf, wording } from "./marks";

function Problem({ diagnostic }: { diagnostic: Diagnostic }): JSX.Element {
  const { severity, file, line } = diagnostic;
  const show = (): void => {
    const place = placeOf(diagnostic, editor.state.doc);
    if (place) reveal(place);
  };
  return (
    <li class={severity}>
      <button type="button" onClick={show}>
        {severity === "error" ? <CircleAlert /> : <TriangleAlert />}
        <span>{wording(diagnostic)}</span>
        {line > 0 && <small>{file === session.name ? `line ${line}` : `${file}:${line}`}</small>}
      </button>
    </li>
  );
}

function Footer(): JSX.Element {
  const { diagnostics } = script.value;
  return (
    <>
      <ul class="problems" aria-label="Problems">
        {diagnostics.slice(0, 100).map((diagnostic) => (
          <Problem diagnostic={diagnostic} />
        ))}
      </ul>
      <div class="call-help help" role="note">
        <CallHelp offset={cursor.value} />
      </div>
    </>
  );
}

export function EditorPane(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => host.current?.append(editor.dom), []);
  return (
    <section class="editor-pane">
      <div class="editor" ref={host} />
      <Footer />
    </section>
  );
}
