import { chats } from './chapters/chats.ts';
import { compute } from './chapters/compute.ts';
import { editors } from './chapters/editors.ts';
import { frame } from './chapters/frame.ts';
import { provenance } from './chapters/provenance.ts';
import { research } from './chapters/research.ts';
import { settings } from './chapters/settings.ts';
import { viewers } from './chapters/viewers.ts';

export const TOUR = [frame, chats, provenance, viewers, editors, research, compute, settings];
