import type { JSX } from "preact";
import type { Clash } from "./script/clashes";
import { clashes, fileTrouble, settle } from "./script/file";
import { isConnected, session } from "./server";

function ClashRow({ clash }: { clash: Clash }): JSX.Element {
  const lines = (own: string[]): string => own.join("\n") || "(nothing)";
  return (
    <li>
      <b>Line {clash.line + 1}</b>
      <button type="button" onClick={({ detail }) => detail < 2 && settle([clash], "mine")}>
        Keep mine
      </button>
      <pre>{lines(clash.mine)}</pre>
      <button type="button" onClick={({ detail }) => detail < 2 && settle([clash], "theirs")}>
        Take the file's
      </button>
      <pre>{lines(clash.theirs)}</pre>
    </li>
  );
}

/** What stands in the way of saving. */
export function Banner(): JSX.Element | null {
  const trouble = isConnected.value
    ? fileTrouble.value
    : "The designer has stopped, so nothing can be drawn or saved. Start it again in this browser, and your edits will be there.";
  if (trouble)
    return (
      <p class="banner" role="alert">
        {trouble}
      </p>
    );
  const all = clashes.value;
  if (all.length === 0) return null;
  return (
    <div class="banner clashes" role="alert">
      <p>
        {session.name} changed on disk, in lines that you have edited too. Its other changes are
        taken in.
        {all.length > 1 && (
          <>
            <button type="button" onClick={() => settle(all, "mine")}>
              Keep all mine
            </button>
            <button type="button" onClick={() => settle(all, "theirs")}>
              Take all the file's
            </button>
          </>
        )}
      </p>
      <ul>
        {all.map((clash) => (
          <ClashRow key={clash.line} clash={clash} />
        ))}
      </ul>
    </div>
  );
}
