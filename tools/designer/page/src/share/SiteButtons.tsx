// What only the static site has in its header.

import { FolderOpen, Link } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../controls/fields";
import { Menu } from "../controls/Menu";
import { notify } from "../notices";
import { currentScript } from "../script/state";
import { messageOf, session } from "../server";
import type { Site } from "../transport";
import { settings } from "../view/settings";

export function OpenMenu({ site }: { site: Site }): JSX.Element {
  const choosers = {
    "Files…": useRef<HTMLInputElement>(null),
    "A folder…": useRef<HTMLInputElement>(null),
  };
  const report = (error: unknown): void => notify(`Not opened: ${messageOf(error)}`);
  const pick = (choice: string): void => {
    if (Object.hasOwn(choosers, choice)) choosers[choice as keyof typeof choosers].current?.click();
    else site.scripts().get(choice)?.();
  };
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    site.openFiles([...(currentTarget.files ?? [])]).catch(report);
    currentTarget.value = "";
  };
  return (
    <>
      <Menu
        label="Open"
        icon={<FolderOpen />}
        choices={[...Object.keys(choosers), ...site.scripts().keys()]}
        onPick={pick}
      />
      <input ref={choosers["Files…"]} type="file" hidden multiple onChange={take} />
      <input
        ref={choosers["A folder…"]}
        type="file"
        hidden
        {...{ webkitdirectory: true }}
        onChange={take}
      />
    </>
  );
}

export function LinkButton({ site }: { site: Site }): JSX.Element {
  const copy = async (): Promise<void> => {
    const { text, imports } = await currentScript();
    const link = await site.linkTo({
      name: session.name,
      text,
      imports: Object.fromEntries(imports.map((each) => [each.name, each.text])),
      view: settings.value,
    });
    try {
      await navigator.clipboard.writeText(link);
      notify("Copied a link to this script and its view", "news");
    } catch {
      prompt("The browser refused to copy this link:", link);
    }
  };
  return <IconButton icon={Link} label="Copy a link" onClick={copy} />;
}
