// Handing a bot in, what the check found, and the team's earlier uploads.
'use strict';

const UPLOAD_PATIENCE_MS = 15 * 60 * 1000;
const UPLOADS_A_PAGE = 10;

/** @param {Submission} submission */
function stateTag({state, playing, bots}) {
    const word = playing ? 'playing' : state === 'rejected' && bots.length > 0 ? 'choose' : state;
    return html('span', {class: `tag ${word}`}, word === 'choose' ? 'several bots' : word);
}

/** @param {Submission} submission */
function fileAndBot({file, bot}) {
    return [nameOf(file), bot && [', ', nameOf(bot)]];
}

/** @param {string} word */
function shellWord(word) {
    return /^[\w@.+-]+$/.test(word) ? word : `'${word.replace(/'/g, '\'\\\'\'')}'`;
}

/** @param {string} team one that staff name, or empty */
function curlHelp(team) {
    const {name} = /** @type {Member} */ (contest.you);
    const path = withQuery('api/submissions', {file: 'bot.zip', team});
    const url = shellWord(new URL(path, location.href).href);
    return html('details', {}, html('summary', {}, 'From a terminal'),
        command(`curl${overview.now.curl_flags || ''} -u ${shellWord(name)} ` +
            `--data-binary @bot.zip ${url}`),
        remark('It asks for your password. Put your file\'s name for bot.zip, in both places.'));
}

/** @param {Finding[]} findings */
function findingsList(findings) {
    const passed = findings.filter(finding => finding.passed);
    return [
        // One fault often fails them all.
        findings.filter(finding => !finding.passed).map(({title, cause}, i) =>
            html('details', {class: 'failed', open: i === 0},
                html('summary', {}, `Failed: ${title}`), cause && printout(title, cause))),
        passed.length > 0 && html('details', {},
            html('summary', {}, `${figure(passed.length)} of ${findings.length} checks passed`),
            html('ul', {class: 'rows'}, passed.map(({title, cause}) =>
                html('li', {}, html('span', {}, title, cause && html('small', {}, cause)))))),
    ];
}

/** @type {(shown: Submission, playing: Submission | undefined) => Child} */
function verdictWords({state, playing: isPlaying, bots}, playing) {
    const meanwhile = playing ? `Upload ${playing.submission} plays for the team.` :
        'The team has no bot on the ladder.';
    const verdict = {
        checking: 'It has arrived, and awaits its check. You can close this page.',
        accepted: 'It passed the check.',
        rejected: bots.length > 0 ? 'It holds several bots.' : 'It was not accepted.',
        withdrawn: 'Staff have withdrawn it.',
    }[state];
    return `${verdict} ${isPlaying ? 'It now plays for the team.' : meanwhile}`;
}

class Submissions {
    /**
     * @param {PrivateFeed<Team>} feed
     * @param {string} team one that staff name, or empty
     * @param {AbortSignal} signal
     */
    constructor(feed, team, signal) {
        this.feed = feed;
        this.team = team;
        /** The upload whose check is shown; 0 for the newest. */
        this.chosen = 0;
        this.firstListed = 0;
        /** Whose findings are drawn. They are drawn once, so that what was unfolded stays so. */
        this.findingsOf = '';
        this.status = new StatusLine();
        this.verdict = html('div', {'aria-live': 'polite'});
        this.findings = html('div', {class: 'findings'});
        this.check = html('section', {class: 'card check', tabindex: -1},
            this.verdict, this.status.element, this.findings);
        this.list = html('div');
        this.upload = this.uploadCard(signal);
        watch(feed, signal, () => this.draw());
    }

    /** @param {AbortSignal} signal */
    uploadCard(signal) {
        const {upload_bytes: most, uploads_per_hour: rate} = contest.now.limits;
        const input = html('input', {type: 'file', name: 'file', required: true});
        const status = new StatusLine();
        const send = () => status.attempt('Not uploaded', async () => {
            const [file] = Array.from(input.files || []);
            if (file.size > most || file.size === 0)
                throw new Refusal(file.size ? `the limit is ${sizeOf(most)}` : 'the file is empty');
            const body = await file.arrayBuffer().catch(() => {
                throw new Refusal('the file has changed or cannot be read; choose it again');
            });
            await this.handIn({file: file.name}, body);
            input.value = '';
        });
        const form = formOf(send,
            html('div', {class: 'fields'}, field('Your bot', input, 'One file of Python, R, Java ' +
                `or C, or a zip or tar archive. At most ${sizeOf(most)}, and ${rate} an hour.`)),
            html('button', {class: 'primary'}, 'Upload'), status.element, curlHelp(this.team));
        const element = card('Upload a bot', form);
        watch(contest, signal, () => {
            element.hidden = !contest.takesUploads && !status.element.hasChildNodes();
        });
        return element;
    }

    /**
     * @param {Query} query
     * @param {ArrayBuffer} [body]
     */
    async handIn(query, body) {
        const path = withQuery('/api/submissions', {...query, team: this.team});
        await request(path, {method: 'POST', body}, UPLOAD_PATIENCE_MS);
        this.chosen = this.firstListed = 0;
        await this.feed.refresh();
        this.check.focus();
    }

    /** @type {(submission: Submission, bot: string | null) => void} */
    handInAgain({submission}, bot) {
        this.check.focus();
        this.status.attempt('Not handed in', () => this.handIn({from: submission, bot: bot || ''}));
    }

    /** @param {Submission} submission */
    show({submission}) {
        this.chosen = submission;
        this.draw();
        this.check.focus();
    }

    draw() {
        const all = this.feed.now.submissions;
        const playing = all.find(one => one.playing);
        const shown = all.find(one => one.submission === this.chosen) || all[0];
        this.check.hidden = !shown;
        if (!shown)
            return;
        update(this.verdict, this.verdictLines(shown, playing));
        this.drawFindings(shown);
        update(this.list, card('Uploads', this.table(playing),
            pager(this.firstListed, UPLOADS_A_PAGE, all.length, next => {
                this.firstListed = next;
                this.draw();
            })));
    }

    /** @type {(shown: Submission, playing: Submission | undefined) => Child} */
    verdictLines(shown, playing) {
        const {submission, file, bytes, by, time, bots, state} = shown;
        const href = pageRelative(`/api/submissions/${submission}/file`);
        return [
            html('h2', {}, `Upload ${submission}: `, fileAndBot(shown), ' ', stateTag(shown)),
            html('small', {}, 'By ', nameOf(by), `, ${dateOf(time * 1000)}. `,
                html('a', {href, download: file}, `Download (${sizeOf(bytes)})`)),
            html('p', {}, verdictWords(shown, playing)),
            state === 'rejected' && bots.length > 0 && contest.takesUploads && [
                html('h3', {}, 'Which one should play?'),
                html('p', {class: 'controls'},
                    bots.map(bot => button(nameOf(bot), () => this.handInAgain(shown, bot)))),
            ],
        ];
    }

    /** @param {Submission} shown */
    async drawFindings({submission, state, problem, bots}) {
        const key = `${submission} ${state}`;
        if (key === this.findingsOf)
            return;
        this.findingsOf = key;
        update(this.findings);
        if (state === 'checking' || (state === 'rejected' && bots.length > 0))
            return;
        try {
            const {findings} = await request(`/api/submissions/${submission}`);
            if (key === this.findingsOf) {
                update(this.findings, findings.length > 0 ?
                    [problem && remark(`Why: ${problem}.`), findingsList(findings)] :
                    problem && printout('Why it was not accepted', problem));
            }
        } catch (error) {
            this.findingsOf = '';
            update(this.findings, failure('The findings cannot be shown', error));
        }
    }

    /** @param {Submission | undefined} playing */
    table(playing) {
        const listed = this.feed.now.submissions.slice(this.firstListed).slice(0, UPLOADS_A_PAGE);
        const headings = [
            html('th', {}, 'Upload'), html('th', {}, 'Games'), html('th', {}, 'Actions'),
        ];
        return table('list', 'Uploads', headings, listed.map(one => {
            const {submission, time, games, wins, forfeits, version} = one;
            const mayReturn = version !== null && !(playing && playing.version === version);
            return html('tr', {},
                html('td', {}, `${submission}: `, fileAndBot(one), ' ', stateTag(one),
                    html('small', {}, dateOf(time * 1000))),
                html('td', {}, games > 0 && [`Won ${figure(wins)} of ${figure(games)}`,
                    forfeits > 0 && html('small', {}, counted(forfeits, 'forfeit'))]),
                html('td', {class: 'row-actions'},
                    button('Findings', () => this.show(one),
                        {'aria-label': `Findings of upload ${submission}`}),
                    mayReturn && contest.takesUploads &&
                        button('Put back', () => this.handInAgain(one, one.bot),
                            {'aria-label': `Put back upload ${submission}`})));
        }));
    }
}
