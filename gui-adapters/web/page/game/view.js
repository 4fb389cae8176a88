// A record's page: the board, the panels beside it, and in Review what the analysis has found.

import { h } from '../common/dom.js';
import { watchJobs } from '../common/jobs.js';
import { diceDetails } from '../review/dice.js';
import { graphPanel } from '../review/graph.js';
import { resumeAnalysis } from '../review/job.js';
import { notesPanel } from '../review/notes.js';
import { reportPanel } from '../review/report.js';
import { judgeAttempt } from '../review/trial.js';
import { proceed, tellIfBlocked } from './autoplay.js';
import { controlPanels } from './controls.js';
import { enginePanel } from './engine.js';
import { movesPanel } from './moves.js';
import { Session } from './session.js';
import { stagePanel } from './stage.js';

/** @import { Change } from './session.js' */

/** While an analysis runs, buttons that were drawn anew more often would be gone before a click ends. */
const REDRAW_MS = 1000;

/** @param {GameInfo} info @param {GameRecord} record @returns {View} */
export function gameView(info, record) {
  const session = new Session(info, record, {
    busy: () => (element.ariaBusy = 'true'),
    draw,
    notesChanged: () => moves.draw(false),
    settled,
  });
  const [stage, moves, engine] = [stagePanel(session), movesPanel(session), enginePanel(session)];
  const [graph, report, dice, notes] = [
    graphPanel(session),
    reportPanel(session),
    diceDetails(session),
    notesPanel(session),
  ];
  const controls = controlPanels(session, engine, stage.hint);
  const element = h(
    'div',
    { class: `game ${info.name}`, 'aria-busy': 'true' },
    h('div', { class: 'table' }, stage.element, graph.element),
    h(
      'aside',
      {},
      controls.main,
      moves.steppers,
      moves.element,
      dice.element,
      engine.element,
      notes.element,
      controls.dice,
    ),
    report.element,
    controls.menu,
  );
  let [drawnAt, drawnReview] = [0, record.review];

  function draw() {
    const { hand, outcome, at, isPlaying } = session;
    element.ariaBusy = null;
    element.classList.toggle('analysed', !isPlaying && record.review !== undefined);
    Object.assign(element.dataset, {
      mode: record.mode,
      turn: hand ? 'human' : outcome ? 'over' : 'other',
      progress: `${at.depth}.${hand?.entered.length ?? 0}`,
    });
    controls.draw();
    stage.draw();
  }

  /** @param {boolean} hasMoved */
  function drawAll(hasMoved) {
    [drawnAt, drawnReview] = [performance.now(), record.review];
    draw();
    moves.draw(hasMoved);
    for (const panel of [graph, report, dice]) panel.draw();
  }

  /** @param {Change} change */
  async function settled({ animate = false, byHand = false }) {
    stage.hint('');
    drawAll(true);
    notes.draw();
    if (animate) stage.animate();
    if (session.isPlaying && session.at !== told) void tellIfBlocked(session);
    told = session.at;
    engine.restart();
    await (session.isPlaying ? proceed(session, byHand, engine.show) : judgeAttempt(session));
  }
  let told = session.at;

  function onProgress() {
    if (element.ariaBusy || session.isPlaying) return;
    const isDue =
      record.review !== drawnReview ||
      (record.review?.running && performance.now() > drawnAt + REDRAW_MS && !element.matches(':active'));
    if (isDue) drawAll(false);
    else report.progress();
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, target, defaultPrevented, altKey }) {
    if (
      defaultPrevented ||
      altKey ||
      (target instanceof Element && target.closest('input:not([type=checkbox]), select, textarea, dialog'))
    )
      return;
    if (key === 'ArrowLeft' || key === 'ArrowRight') moves.step(key === 'ArrowLeft' ? 'parent' : 'next');
  }

  addEventListener('keydown', onKey);
  const unwatch = watchJobs(onProgress);
  resumeAnalysis(record);
  return {
    element,
    resume: () => void session.refresh(),
    leave() {
      session.close();
      unwatch();
      removeEventListener('keydown', onKey);
    },
  };
}
