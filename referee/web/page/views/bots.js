// How to connect a bot from another computer.
'use strict';

/** @type {View} */
function botsView(root) {
    const {play, games, tournament} = overview.now;
    if (!play)
        return;
    const game = tournament ? tournament.game : games[0].name;
    const target = `my_bot --connect ${location.hostname}:${play.port} --game ${game}`;
    root.append(html('div', {class: 'columns'},
        card('On any system with Python',
            html('p', {}, html('a', {class: 'button primary', href: '/guest.py', download: true},
                'Download guest.py')),
            html('pre', {}, `python3 guest.py ${target}`)),
        card('On Linux, with the referee installed',
            html('pre', {}, `player ${target}`))),
    remark('Put your own bot for my_bot. The games are ',
        games.map(({name}, i) => [i > 0 && ', ', html('code', {}, name)]), '. ',
        play.roster &&
            'Add --name, and --password-file with the password that the host gave you.'));
}
