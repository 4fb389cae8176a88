// TypeScript types from the protocol's schema. The names of games, rules, bots and options come from `hello`.

/**
 * @typedef {{ $defs?: Record<string, Schema>, $ref?: string, type?: string | string[], description?: string,
 *   const?: unknown, enum?: unknown[], default?: unknown, anyOf?: Schema[], oneOf?: Schema[], allOf?: Schema[],
 *   items?: Schema, prefixItems?: Schema[], properties?: Record<string, Schema>, required?: string[],
 *   additionalProperties?: Schema | boolean, maxProperties?: number }} Schema
 * @typedef {{ name: string, type: string, about: string, default: unknown, choices?: string[] }} Option
 * @typedef {{ games: { name: string, rules: Option[] }[], bots: { name: string, options: Option[] }[] }} Greeting
 */

/** @type {Record<string, string>} */
const SCALARS = { string: 'string', integer: 'number', number: 'number', boolean: 'boolean', null: 'null' };
/** @type {Record<string, string>} */
const OPTIONS = { ...SCALARS, text: 'string', object: 'object' };
/** Fields that the schema leaves open, since it knows no game. @type {Record<string, Record<string, string>>} */
const NARROWED = { string: { game: 'Game', bot: 'Bot' }, object: { rules: 'Rules', options: 'BotOptions' } };
/** Names that JavaScript or this package has given away. @type {Record<string, string>} */
const RENAMED = { Error: 'Failure' };

const nameOf = (/** @type {string} */ name) => RENAMED[name] ?? name;
const literal = (/** @type {unknown} */ value) => JSON.stringify(value);
const union = (/** @type {string[]} */ types) => [...new Set(types)].join(' | ');
const comment = (/** @type {string | undefined} */ text) =>
  text ? `/** ${text.replaceAll('*/', '* /').replaceAll('\n', ' ')} */\n` : '';
const block = (/** @type {string[]} */ members) => `{\n${members.join('\n').replace(/^/gm, '  ')}\n}`;

/**
 * @param {Schema} schema
 * @param {boolean} isSent whether a client may send it, and so leave out the fields that have defaults
 * @param {string} [field] the name under which it stands
 * @returns {string}
 */
function typeOf(schema, isSent, field = '') {
  const inner = (/** @type {Schema} */ part) => typeOf(part, isSent);
  const { type, properties } = schema;
  if (schema.$ref) return nameOf(schema.$ref.slice('#/$defs/'.length));
  if (schema.const !== undefined) return literal(schema.const);
  if (schema.enum) return union(schema.enum.map(literal));
  if (Array.isArray(type)) return union(type.map((type) => typeOf({ ...schema, type }, isSent, field)));
  const [choices, parts] = [schema.anyOf ?? schema.oneOf, schema.allOf];
  if (choices || parts) {
    const combined = choices ? [union(choices.map(inner))] : (parts ?? []).map(inner);
    const all = properties ? [objectOf(schema, isSent), ...combined] : combined;
    return all.map((part) => (all.length > 1 ? `(${part})` : part)).join(' & ');
  }
  if (!type) return 'unknown';
  const narrowed = !properties && NARROWED[type]?.[field];
  if (narrowed) return narrowed;
  if (type === 'object') return objectOf(schema, isSent);
  if (type !== 'array') return SCALARS[type] ?? 'unknown';
  if (schema.prefixItems) return `[${schema.prefixItems.map(inner).join(', ')}]`;
  const item = inner(schema.items ?? {});
  return /^\w+(\[\])*$/.test(item) ? `${item}[]` : `(${item})[]`;
}

/** @param {Schema} schema @param {boolean} isSent */
function objectOf({ properties = {}, required = [], additionalProperties: rest, maxProperties }, isSent) {
  const members = Object.entries(properties).map(([name, field]) => {
    const isThere = required.includes(name) || (!isSent && field.default !== undefined);
    return `${comment(field.description)}${name}${isThere ? '' : '?'}: ${typeOf(field, isSent, name)};`;
  });
  if (members.length) return block(members);
  if (rest === false || maxProperties === 0) return 'Record<string, never>';
  return `Record<string, ${typeof rest === 'object' ? typeOf(rest, isSent) : 'unknown'}>`;
}

/** Options of one name are merged, whichever game or bot has them. @param {Option[]} options */
function membersOf(options) {
  return [...new Set(options.map(({ name }) => name))].map((name) => {
    const forms = options.filter((option) => option.name === name);
    const types = forms.flatMap(({ type, choices }) => choices?.map(literal) ?? OPTIONS[type] ?? 'unknown');
    return `${comment(forms[0]?.about)}${literal(name)}?: ${union([...types, 'null'])};`;
  });
}

/** The definitions that a request can contain. @param {Record<string, Schema>} definitions */
function sentOf(definitions) {
  const names = new Set(['request']);
  for (const name of names) {
    for (const [, used] of literal(definitions[name]).matchAll(/"#\/\$defs\/([^"]+)"/g)) names.add(used ?? '');
  }
  return names;
}

/** @param {Schema} schema @param {Greeting} greeting */
export function typesOf({ $defs: definitions = {} }, { games, bots }) {
  Object.assign(definitions.GameInfo?.properties?.name ?? {}, { $ref: '#/$defs/Game' });
  const [sent, names] = [sentOf(definitions), Object.keys(definitions)];
  const commands = names.filter((name) => name.startsWith('request.')).map((name) => name.slice('request.'.length));
  const replyOf = (/** @type {string} */ name) => typeOf(definitions[name] ?? {}, false);
  const jobs = commands.filter((command) => replyOf(`info.${command}`) !== 'Empty');
  const entryOf = (/** @type {string} */ command) => {
    const request = structuredClone(definitions[`request.${command}`] ?? {});
    // The client fills these in.
    delete request.properties?.id;
    delete request.properties?.cmd;
    const parts = [
      `fields: ${typeOf(request, true)};`,
      `result: ${replyOf(`result.${command}`)};`,
      `info: ${replyOf(`info.${command}`)};`,
    ];
    return `${comment(request.description)}${literal(command)}: ${block(parts)};`;
  };
  const options = [...membersOf(bots.flatMap((bot) => bot.options)), '[name: string]: unknown;'];
  const declarations = [
    `export type Game = ${union(games.map(({ name }) => literal(name)))};`,
    `${comment('The rule options of all games.')}export type Rules = ${block(membersOf(games.flatMap((game) => game.rules)))};`,
    `${comment('A built-in bot, or one that the daemon has loaded.')}export type Bot = ${union(bots.map(({ name }) => literal(name)))} | (string & {});`,
    `${comment('The options of the built-in bots, and those of any other.')}export type BotOptions = ${block(options)};`,
    `export interface Commands ${block(commands.map(entryOf))}`,
    'export type Command = keyof Commands;',
    `export const JOBS = ${literal(jobs)} as const;`,
    `${comment('A command that takes time.')}export type JobCommand = (typeof JOBS)[number];`,
    ...Object.entries(definitions)
      .filter(([name]) => /^[A-Z]/.test(name))
      .map(
        ([name, schema]) =>
          `${comment(schema.description)}export type ${nameOf(name)} = ${typeOf(schema, sent.has(name))};`,
      ),
  ];
  return `${declarations.join('\n\n')}\n`;
}
