import { z } from 'zod';
import { BrowserTab, Browsing, Gesture, PagePicture } from '../domain/browser.ts';
import { Id } from '../domain/common.ts';
import { method } from './method.ts';

const Reference = z.object({ projectId: Id, owner: Id.describe('A session, or the project') });
const ONE = '/projects/{projectId}/browser/{owner}';

/** Pages may be signed in, so even looking is more than `view`. */
export const browser = {
  list: method('operate', 'GET /browser', "List each conversation's tabs").output(z.array(Browsing)),

  picture: method('operate', `POST ${ONE}/picture`, 'Wait for a newer picture of the tab in front')
    .input(Reference.extend({ after: z.int().default(0) }))
    .output(PagePicture.nullable().describe('Null if nothing changed for a while')),

  hold: method('operate', `PUT ${ONE}/holder`, 'Take over from the agent, or hand back').input(
    Reference.extend(Browsing.pick({ holder: true }).shape),
  ),

  act: method('operate', `POST ${ONE}/gestures`, 'Use the page, after taking over').input(
    Reference.extend({ gesture: Gesture }),
  ),

  others: method('administer', 'POST /browser/other-tabs', "List the tabs of the user's own Chrome").output(
    z.array(BrowserTab),
  ),

  give: method('administer', `POST ${ONE}/tabs`, 'Give a conversation one of those tabs').input(
    Reference.extend({ tab: BrowserTab.shape.id }),
  ),

  close: method('operate', `DELETE ${ONE}`, 'Close its tabs. One that was given stays open').input(Reference),

  forget: method('administer', 'DELETE /browser/profile', "Delete Benchtop's profile, with its sign-ins"),
};
