// The shapes of a contest's routes. Times are seconds since 1970.

interface Contest {
    game: string;
    title: string;
    closes: number | null;
    closed: boolean;
    paused: boolean;
    now: number;
    limits: {upload_bytes: number, uploads_per_hour: number, requests_per_hour: number};
    house_bots: string[];
    you: Member | null;
}

interface Member {
    name: string;
    team: string | null;
    staff: boolean;
}

interface Submission {
    submission: number;
    by: string;
    time: number;
    file: string;
    bytes: number;
    bot: string | null;
    state: 'checking' | 'accepted' | 'rejected' | 'withdrawn';
    playing: boolean;
    version: number | null;
    problem: string | null;
    bots: string[];
    games: number;
    wins: number;
    forfeits: number;
}

interface Finding {
    title: string;
    passed: boolean;
    cause: string | null;
}

interface Rating {
    version: number;
    place: number;
    games: number;
    elo: number;
    elo_low: number;
    elo_high: number;
}

type PastRating = Rating & {time: number};

interface Team {
    team: string;
    members: string[];
    standing: (Rating & {of: number}) | null;
    games_asked: boolean;
    submissions: Submission[];
    history: PastRating[];
}

interface SeatLog {
    seat: number;
    name: string;
    verdict: string;
    cause: string | null;
    log: string;
}

interface TeamSummary {
    team: string;
    members: string[];
    submission: number | null;
    uploads: number;
    bytes: number;
    last_upload: number | null;
    standing: Rating | null;
}

interface StaffReport {
    paused: boolean;
    resting: boolean;
    jobs: {running: number, most: number};
    queue: {submission: number, team: string, time: number, running: boolean,
        failure: string | null}[];
    failures: {time: number, text: string}[];
    disk: {file_bytes: number, free_bytes: number, failure: string | null};
    teams: TeamSummary[];
}
