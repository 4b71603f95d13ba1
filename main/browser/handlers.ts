import { api } from '../gateway/api.ts';

const methods = api.browser;

export const browserHandlers = methods.router({
  list: methods.list.handler(({ context }) => context.browsers.list()),

  picture: methods.picture.handler(async ({ context, input, signal }) =>
    context.browsers.require(input).view.after(input.after, signal),
  ),

  hold: methods.hold.handler(async ({ context: { browsers }, input }) =>
    input.holder === 'person' ? (await browsers.begin(input)).takeOver() : browsers.find(input)?.handBack(),
  ),

  act: methods.act.handler(async ({ context, input }) =>
    (await import('./gestures.ts')).applyGesture(context.browsers.require(input), input.gesture),
  ),

  others: methods.others.handler(({ context }) => context.browsers.others()),
  give: methods.give.handler(({ context, input }) => context.browsers.give(input, input.tab)),
  close: methods.close.handler(({ context, input }) => context.browsers.end(input.owner)),
  forget: methods.forget.handler(({ context }) => context.browsers.forget()),
});
