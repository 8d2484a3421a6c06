import { Analysis } from "./analysis";
import { followKeys } from "./board/keys";
import { followPointer } from "./board/pointer";
import { View } from "./board/view";
import { byId } from "./dom";
import { Editor } from "./editor";
import { Engine } from "./engine/client";
import { FIRST_EXAMPLE } from "./examples";
import { mountAnswer } from "./panels/answer";
import { mountBudget } from "./panels/budget";
import { complain } from "./panels/notice";
import { mountOpen } from "./panels/open";
import { mountPlayer } from "./panels/player";
import { mountField, mountRules } from "./panels/rules";
import { linkedLevel, mountExport, mountLinks } from "./panels/share";
import { mountTools } from "./panels/tools";

async function start(): Promise<void> {
  // Files and links have a worker to themselves, so that they never wait for a search.
  const files = new Engine();
  const editor = new Editor((await linkedLevel(files)) ?? (await FIRST_EXAMPLE.make(files)));
  const analysis = new Analysis(editor);
  const view = new View(byId("board", HTMLCanvasElement), editor, analysis, mountPlayer(analysis));
  followPointer(view, editor);
  followKeys(view, editor);
  mountTools(editor, view);
  mountAnswer(editor, analysis);
  mountBudget(editor, analysis);
  mountField(analysis);
  mountRules(editor);
  mountOpen(editor, files);
  mountLinks(editor, files);
  mountExport(editor, analysis, files);
}

start().catch((error) => complain("Can't start", error));
