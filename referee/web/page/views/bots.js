// What a bot is, and how to connect one from another computer.
'use strict';

const STARTER_BOT = `import random


class Bot:
    def choose(self, turn):
        # turn.state is the position. Try print(turn).
        return random.choice(turn.legal)
`;

/** @type {(href: string, name: string) => HTMLElement} */
function downloadButton(href, name) {
    return html('p', {}, html('a', {class: 'button primary', href, download: name},
        `Download ${name}`));
}

/** @type {View} */
function botsView(root) {
    const {play, games, tournament} = overview.now;
    if (!play)
        return;
    const words = [
        `my_bot.py --connect ${location.hostname}:${play.port}${overview.now.player_flags}`,
        `--game ${tournament ? tournament.game : games[0].name}`,
        ...play.roster ? ['--name NAME --password-file FILE'] : [],
        ...tournament ? [] : ['--against random'],
    ].join(' ');
    root.append(html('div', {class: 'columns'},
        card('1. Write a bot',
            html('p', {}, 'A bot is a program that plays in your place. On each of its turns it ' +
                'is given the position and the legal moves, and returns one of them. This one ' +
                'plays any game, at random:'),
            html('pre', {}, STARTER_BOT),
            downloadButton(`data:text/x-python,${encodeURIComponent(STARTER_BOT)}`, 'my_bot.py')),
        card('2. Connect it',
            html('p', {}, 'On any system with Python, put guest.py beside your bot, and run:'),
            command(`python3 guest.py ${words}`),
            downloadButton('guest.py', 'guest.py'),
            html('p', {}, 'Or on Linux, with the referee installed:'),
            command(`player ${words}`),
            play.roster && remark('FILE holds the password that the host gave you.'),
            !tournament && remark('Leave out --against to meet the others\' bots. The games are ',
                games.map(({name}, i) => [i > 0 && ', ', html('code', {}, name)]), '.'))));
}
