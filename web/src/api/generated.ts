/**
 * Albumen
 * 1
 * DO NOT MODIFY - This file has been generated using oazapfts.
 */
import * as Oazapfts from "@oazapfts/runtime";
import * as QS from "@oazapfts/runtime/query";
export const defaults: Oazapfts.Defaults<Oazapfts.CustomHeaders> = {
    headers: {},
    baseUrl: "/"
};
const oazapfts = Oazapfts.runtime(defaults);
export const servers = {};
export type BackupFailure = {
    at?: string;
    code: string;
    detail: string;
};
export type BackupStatus = {
    /** A passphrase is set */
    encrypted: boolean;
    endpoint: string;
    /** It shares the library's disk or bucket, or won't last */
    exposure?: "disk" | "bucket" | "passing";
    failure?: BackupFailure;
    /** What the settings decide */
    fixed: ("place" | "bucket" | "passphrase" | "notifications")[];
    /** The keys of the bucket are saved */
    hasKeys: boolean;
    keptDays: number;
    keptMonths: number;
    keptWeeks: number;
    /** The originals of which the last backup has no good copy */
    lacking: number;
    /** When the last backup ended; null before the first */
    lastAt: string | null;
    /** The originals that were ever mended from the backup */
    mended: number;
    mendedAt?: string;
    nextAt?: string;
    /** A notification URL is set */
    notifies: boolean;
    place: string;
    /** Codes, worst first */
    problems: string[];
    region: string;
    /** A nightly backup, its test or its pruning is under way, or was asked for */
    running: boolean;
    /** The server has a place for nightly backups */
    scheduled: boolean;
    /** When a backup in that place last proved that it restores */
    testedAt: string | null;
};
export type Problem = {
    /** Stable, for programs */
    code: string;
    /** What went wrong and what to do, for people */
    detail: string;
    /** How long to wait before trying again, if that is known */
    retryAfterSeconds?: number;
    status: number;
    title: string;
};
export type BackupChoice = {
    /** Without the keys, the saved ones stay, for the same bucket */
    accessKey?: string;
    /** Of the bucket; without it, AWS */
    endpoint?: string;
    /** Without it, the saved one stays. An empty one ends encryption */
    passphrase?: string;
    /** A folder, or s3://bucket/prefix. Without it, nightly backups stop */
    place?: string;
    region?: string;
    secretKey?: string;
    /** Accept a place that has lost the backups that it had */
    startOver?: boolean;
};
export type BackupRequest = {
    /** Begin afresh in a place that has lost its backups. It needs a recent confirmation */
    startOver?: boolean;
};
export type DeadLetter = {
    attempts: number;
    deadAt: string;
    error: string;
    id: string;
    topic: string;
};
export type PageDeadLetter = {
    items: DeadLetter[];
    nextCursor?: string;
};
export type RetryRequest = {
    /** Without it, all of them */
    ids?: string[];
};
export type Queued = {
    queued: number;
};
export type Failure = {
    /** The server is at fault and not the files. They are tried again when it changes */
    blocked: boolean;
    cause: string;
    /** As a medium's failureCode */
    code: string;
    count: number;
    /** When the last of them was uploaded */
    latestAt: string;
    /** Empty if unknown */
    mime: string;
    owners: number;
    stage: string;
};
export type ItemsFailure = {
    items: Failure[];
};
export type FindingNotice = {
    kind: "missing_original" | "damaged_original" | "unknown_original" | "missing_rendition" | "quota_drift" | "index_drift" | "stray_rendition";
    mediaId?: string;
    seenAt: string;
    userId?: string;
};
export type Findings = {
    /** When a check last came through the whole library */
    checkedAt: string | null;
    /** By kind */
    counts: {
        [key: string]: number;
    };
    /** The worst 100 */
    items: FindingNotice[];
    total: number;
};
export type Choice = {
    name: string;
    path: string;
};
export type Listing = {
    folders: Choice[];
    /** Empty for a root */
    parent: string;
    /** Empty for the list of roots */
    path: string;
};
export type ScanProblem = {
    /** Such as unreadable, not_mounted, no_files or being_written. More may be added */
    code: string;
    /** What the system said */
    detail?: string;
    /** Within the folder, or a dot for the folder itself */
    path: string;
};
export type ScanReport = {
    /** The photos and videos that it found */
    files: number;
    problemCount: number;
    /** The first 100 */
    problems?: ScanProblem[];
    read: number;
    /** Hidden and system files, and whatever else is no photo or video */
    skipped: number;
    /** Those that are new or have changed */
    toRead: number;
    /** Those that were still being written, and are left to the next scan */
    waiting: number;
};
export type Connected = {
    id: string;
    /** The media whose files have gone from it */
    missing: number;
    path: string;
    /** The scan that is under way, or else the last */
    scan: ScanReport;
    /** When the last scan ended */
    scannedAt?: string;
    state: "scanning" | "online" | "offline" | "disconnected";
    userEmail: string;
    userId: string;
};
export type ItemsConnected = {
    items: Connected[];
};
export type FolderRequest = {
    /** Absolute, on the server, and under one of ALBUMEN_FOLDER_ROOTS */
    path: string;
    userId: string;
};
export type FolderPlace = {
    path: string;
};
export type MissingFile = {
    mediaId: string;
    /** Where it last was, within the folder */
    path: string;
    size: number;
};
export type PageMissingFile = {
    items: MissingFile[];
    nextCursor?: string;
};
export type Invitation = {
    createdAt: string;
    expiresAt: string;
    id: string;
    note: string;
};
export type ItemsInvitation = {
    items: Invitation[];
};
export type InvitationRequest = {
    /** By default 7 */
    expiresInDays?: number;
    /** Whom it is for; only admins see it */
    note?: string;
};
export type IssuedInvitation = {
    createdAt: string;
    expiresAt: string;
    id: string;
    note: string;
    /** Shown only this once. The web app takes it at /invite#TOKEN */
    token: string;
};
export type NotificationChoice = {
    /** A topic of ntfy, or a webhook. An empty one ends notifications */
    url: string;
};
export type BackupSummary = {
    /** It shares the library's disk or bucket, or won't last */
    exposure?: "disk" | "bucket" | "passing";
    /** When the last backup ended; null before the first */
    lastAt: string | null;
    /** Codes, worst first */
    problems: string[];
    /** A nightly backup, its test or its pruning is under way, or was asked for */
    running: boolean;
    /** The server has a place for nightly backups */
    scheduled: boolean;
    /** When a backup in that place last proved that it restores */
    testedAt: string | null;
};
export type Queue = {
    dead: number;
    name: string;
    /** Since when the oldest has waited */
    oldestAt?: string;
    waiting: number;
};
export type Progress = {
    /** The server failed. They are tried again when it changes */
    blocked: number;
    name: string;
    /** The file is at fault */
    refused: number;
    version: number;
    waiting: number;
};
export type Storage = {
    limitBytes: number;
    /** Held by uploads that aren't complete */
    reservedBytes: number;
    /** There is no quota, and limitBytes is larger than any disk */
    unlimited?: boolean;
    /** The sum of the originals, trash included */
    usedBytes: number;
};
export type Overview = {
    backup: BackupSummary;
    failed: number;
    /** Trash included; a Live Photo is one */
    media: number;
    /** The media that wait for any stage, or to be checked against this release's */
    pending: number;
    processing: number;
    queues: Queue[];
    stages: Progress[];
    /** The sums over all accounts */
    storage: Storage;
    /** What this server lacks to confine its decoders: Landlock, seccomp or both */
    unconfined?: string[];
    users: number;
};
export type ModelStatus = {
    /** Of the download */
    bytes: number;
    downloadedBytes: number;
    /** In English */
    failure?: string;
    failureCode?: "unreachable" | "altered" | "no_room" | "other";
    licence: string;
    /** The host that it is downloaded from */
    source: string;
    state: "missing" | "waiting" | "downloading" | "checking" | "preparing" | "installed" | "failed";
    task?: "content" | "faces" | "text";
    title: string;
};
export type RecognitionStatus = {
    /** Other servers have the models only if they share this one's ALBUMEN_MODELS_DIR */
    cluster: boolean;
    installing: boolean;
    /** ONNX Runtime, which has no task, and then a model for each task */
    models: ModelStatus[];
    /** This server can read text, but lacks Tesseract or its Korean data */
    noKorean: boolean;
    /** The free space that installing the missing models needs for a while */
    roomBytes: number;
};
export type RenderRequest = {
    media: "failed" | "all";
};
export type Status = {
    active: boolean;
    /** Absent if the user hides it, or was never seen */
    lastSeenAt?: string;
};
export type ManagedUser = {
    admin: boolean;
    createdAt: string;
    disabled: boolean;
    email: string;
    id: string;
    name: string;
    presence: Status;
    storage: Storage;
    totp: boolean;
};
export type PageManagedUser = {
    items: ManagedUser[];
    nextCursor?: string;
};
export type UserChange = {
    /** Granting it needs a recent confirmation */
    admin?: boolean;
    /** Ends the sessions, and suspends the API tokens and share links */
    disabled?: boolean;
    /** Changing it needs a recent confirmation */
    email?: string;
    /** Below what is used, it only stops uploads. The maximum stands for no quota */
    limitBytes?: number;
};
export type Losses = {
    albumsDeleted: number;
    /** They get a new owner, and lose the account's media and links */
    albumsPassedOn: number;
    bytes: number;
    /** Other people's albums that lose media */
    contributions: number;
    links: number;
    /** Archive and trash included; a Live Photo is one */
    media: number;
    /** People who lose one of the deleted albums. Their own media stay in their libraries */
    members: number;
    /** People with whom the whole library is shared */
    partners: number;
};
export type Reset = {
    expiresAt: string;
    /** Shown only this once. The web app takes it at /reset#TOKEN */
    token: string;
};
export type AlbumHistory = {
    albumId: string;
    /** Its last title, if it was deleted or handed over */
    deletedTitle?: string;
    /** Unix milliseconds */
    editedAt?: number;
    /** As given when the album was created */
    source?: string;
};
export type PageAlbumHistory = {
    items: AlbumHistory[];
    nextCursor?: string;
};
export type Above = {
    /** Those that work */
    links: number;
    /** Invited ones too */
    members: number;
};
export type Cover = {
    mediaId: string;
    placeholder?: string;
    tileUrl: string;
} | null;
export type Album = {
    /** How many of those members and links belong to albums around it */
    above?: Above;
    count: number;
    cover: Cover;
    createdAt: string;
    description: string;
    id: string;
    /** The caller shows other people's media of it in their own timeline */
    inTimeline?: boolean;
    /** The caller is no member, and views it through an album around it */
    inherited?: boolean;
    /** Those that work */
    linkCount: number;
    /** Besides the owner, invited ones too */
    memberCount: number;
    ownerName: string;
    parentId: string | null;
    /** The caller's */
    role: "owner" | "contributor" | "viewer";
    /** An album that is put into it becomes shared */
    sharesInside?: boolean;
    sort: "newest" | "oldest" | "manual";
    title: string;
    /** Of its membership */
    version: number;
};
export type PageAlbum = {
    items: Album[];
    nextCursor?: string;
};
export type NewAlbum = {
    description?: string;
    parentId?: string;
    /** What a client made it from, to know it again in GET /album-histories */
    source?: string;
    title: string;
};
export type AlbumInvitation = {
    albumId: string;
    invitedAt: string;
    /** Unlike a name, nobody else can have it */
    ownerEmail: string;
    ownerName: string;
    role: "viewer" | "contributor";
    title: string;
};
export type ItemsAlbumInvitation = {
    items: AlbumInvitation[];
};
export type AlbumChange = {
    /** A medium in the album, or empty for its newest */
    coverId?: string;
    description?: string;
    /** The album to move it into, or empty for the top */
    parentId?: string;
    sort?: "newest" | "oldest" | "manual";
    title?: string;
};
export type Link = {
    allowDownloads: boolean;
    allowReactions: boolean;
    createdAt: string;
    expiresAt: string | null;
    hasPassword: boolean;
    id: string;
    includeInside: boolean;
    label: string;
    showPositions: boolean;
    token: string;
    uploadCapBytes: number;
    /** What guests have sent or are sending */
    uploadedBytes: number;
    /** How many files guests are sending */
    uploadsUnderWay: number;
    /** What to pass on. It starts with / unless ALBUMEN_PUBLIC_URL is set */
    url: string;
};
export type ItemsLink = {
    items: Link[];
};
export type LinkSettings = {
    /** On in a new link */
    allowDownloads?: boolean;
    /** Hearts and comments by visitors. Off in a new link */
    allowReactions?: boolean;
    expiresAt?: string;
    /** The albums inside, now and later. Off in a new link */
    includeInside?: boolean;
    /** A note that only the owner sees */
    label?: string;
    /** Removes the expiry */
    neverExpires?: boolean;
    /** Empty for none. Spaces around it don't count */
    password?: string;
    /** Of the owner's own media. Off in a new link */
    showPositions?: boolean;
    /** What guests may upload in all, charged to the owner. 0 in a new link */
    uploadCapBytes?: number;
};
export type Selection = {
    ids: string[];
};
export type Move = {
    /** The medium that will follow them. Without it they go to the end */
    beforeId?: string;
    /** In the order that they are to have */
    ids: string[];
    /** Each takes the rest of its stack along */
    stacked?: boolean;
};
export type MemberComment = {
    /** Random. Sent again with the same text, it makes no second comment */
    key?: string;
    /** For the owner: the link whose visitors see it too */
    linkId?: string;
    /** Plain text of at most 2,000 characters and 100 lines */
    text: string;
};
export type ReactionLink = {
    createdAt: string;
    id: string;
    label: string;
    /** Whether its visitors would get a reply */
    open: boolean;
};
export type Reaction = {
    /** A visitor can give any, so show authorRole with it */
    authorName: string;
    authorRole: "owner" | "member" | "visitor";
    createdAt: string;
    id: string;
    /** Shown to the owner, until the link is revoked */
    link?: ReactionLink;
    mediaId: string;
    mine: boolean;
    /** It was said through a link, or in reply to a link's visitors */
    onLink: boolean;
    /** Plain text. A heart has none */
    text: string;
};
export type Member = {
    active: boolean;
    /** Shown to the owner */
    email?: string;
    /** They also view the albums inside */
    includeInside?: boolean;
    /** Hasn't accepted yet. Shown to the owner */
    invited: boolean;
    /** Absent if the user hides it, or was never seen */
    lastSeenAt?: string;
    name: string;
    role: "owner" | "contributor" | "viewer";
    /** The others see where their media were taken */
    showsPositions?: boolean;
    userId: string;
};
export type Members = {
    /** The names of those who view it through an album around it */
    above?: string[];
    items: Member[];
    /** The most members besides the owner, counting invitations */
    limit: number;
    /** The album's, to send with a change */
    version: number;
};
export type NewMember = {
    email: string;
    /** They also view the albums inside, now and later. Off in a new invitation */
    includeInside?: boolean;
    role: "viewer" | "contributor";
    /** The album's, as last read. If it has moved on, the answer is 409 album_changed */
    version?: number;
};
export type Contribution = {
    /** Shown to the owner */
    email?: string;
    /** They also view the albums inside */
    includeInside?: boolean;
    /** Hasn't accepted yet. Shown to the owner */
    invited: boolean;
    /** Their media in the album, which leave with them */
    mediaCount: number;
    name: string;
    role: "owner" | "contributor" | "viewer";
    /** The others see where their media were taken */
    showsPositions?: boolean;
    userId: string;
};
export type RoleChange = {
    /** They also view the albums inside, now and later. Off in a new invitation */
    includeInside?: boolean;
    role: "viewer" | "contributor";
    /** The album's, as last read. If it has moved on, the answer is 409 album_changed */
    version?: number;
};
export type NewOwner = {
    userId: string;
    /** The album's, as last read. If it has moved on, the answer is 409 album_changed */
    version?: number;
};
export type PositionChoice = {
    /** Whether the album's other people see where the caller's media were taken */
    shown: boolean;
};
export type PageReaction = {
    items: Reaction[];
    nextCursor?: string;
};
export type ReactionCount = {
    comments: number;
    /** One of the hearts is the caller's */
    hearted: boolean;
    hearts: number;
    mediaId: string;
};
export type ItemsReactionCount = {
    items: ReactionCount[];
};
export type TimelineChoice = {
    /** With household=true, the timeline and the search have other people's media of this album */
    shown: boolean;
};
export type InvitationCheck = {
    token: string;
};
export type LogInRequest = {
    email: string;
    password: string;
    /** After totp_required: the authenticator app's code, or a recovery code */
    totp?: string;
    /** For browsers: put the refresh token into an HttpOnly cookie, out of scripts' reach */
    useCookie?: boolean;
};
export type Tokens = {
    accessToken: string;
    /** Seconds for which the access token works */
    expiresIn: number;
    /** Works once. Absent when it went into the cookie */
    refreshToken?: string;
    /** Whose session it is */
    userId: string;
};
export type Return = {
    code: string;
    state: string;
};
export type ProviderLogInRequest = {
    code: string;
    /** The token of an admin's invitation */
    invitation?: string;
    /** After the answer password_required */
    password?: string;
    /** From the server's log, for the first account of a server that others can reach */
    setupCode?: string;
    state: string;
    /** An IANA name; by default UTC */
    timeZone?: string;
    /** After the answer totp_required */
    totp?: string;
    /** For browsers: put the refresh token into an HttpOnly cookie, out of scripts' reach */
    useCookie?: boolean;
};
export type ProviderTokens = {
    accessToken: string;
    /** Seconds for which the access token works */
    expiresIn: number;
    /** The account is new and its provider may never confirm, so set a password now */
    offerPassword?: boolean;
    /** Works once. Absent when it went into the cookie */
    refreshToken?: string;
    /** Whose session it is */
    userId: string;
};
export type ProviderStart = {
    /** Make the user log in there even if they are already, in order to confirm */
    again?: boolean;
};
export type ProviderAddress = {
    url: string;
};
export type RefreshRequest = {
    /** Without it, the cookie is used */
    refreshToken?: string;
};
export type ResetRequest = {
    password: string;
    token: string;
};
export type ResetAccount = {
    email: string;
};
export type ResetCheck = {
    token: string;
};
export type SignUpRequest = {
    email: string;
    /** The token of an admin's invitation */
    invitation?: string;
    /** By default, the start of the email address */
    name?: string;
    /** 8 to 1,024 characters */
    password: string;
    /** From the server's log, for the first account of a server that others can reach */
    setupCode?: string;
    /** An IANA name; by default UTC */
    timeZone?: string;
    /** For browsers: put the refresh token into an HttpOnly cookie, out of scripts' reach */
    useCookie?: boolean;
};
export type Amount = {
    bytes: number;
    count: number;
};
export type Clutter = {
    certainDuplicates: Amount;
    /** Groups, and what all but their best copies take */
    duplicates: Amount;
    failed: Amount;
    guessedDate: Amount;
    /** The 100 largest files */
    largest: Amount;
    noAlbum: Amount;
    noPlace: Amount;
    screenshots: Amount;
};
export type AddedBy = {
    albumId: string;
    at: string;
    name?: string;
    /** Absent for a guest's upload */
    userId?: string;
};
export type EarlierFile = {
    /** Of a medium that is in no list */
    id: string;
    size: number;
    /** Unix milliseconds */
    uploadedAt: number;
};
export type Crop = {
    height: number;
    width: number;
    x: number;
    y: number;
};
export type Edits = {
    /** Then it is tilted clockwise, and enlarged to fill its frame */
    angle?: number;
    /** The part of that frame that is kept */
    crop?: Crop;
    /** Left and right are swapped, after the rotation */
    flipped?: boolean;
    /** Clockwise, from the upright original */
    rotation?: 0 | 90 | 180 | 270;
};
export type Exposure = {
    fNumber?: number;
    /** In millimetres */
    focalLength?: number;
    iso?: number;
    lens?: string;
    seconds?: number;
};
export type FaceRegion = {
    height: number;
    pictureHeight?: number;
    /** In pixels, if known */
    pictureWidth?: number;
    width: number;
    /** Of the left edge, as a fraction of the picture */
    x: number;
    y: number;
};
export type FaceTag = {
    hidden?: boolean;
    /** The person's ID in an export, which tells two of one name apart */
    key?: string;
    /** Another name, which the original gives this face */
    label?: string;
    name?: string;
    /** The face is not this person */
    not?: boolean;
    region?: FaceRegion;
};
export type Place = {
    city: string;
    /** In English */
    country: string;
    /** ISO 3166-1, to name the country in another language */
    countryCode: string;
    /** The state or province */
    region?: string;
};
export type Recognised = {
    /** A search can find others like it */
    content: boolean;
    /** GET /media/{id}/text has some */
    text: boolean;
};
export type Placement = {
    /** Present if the user put it there, or on top */
    choice?: "user" | "top";
    /** Absent outside any stack */
    stackId?: string;
};
export type Medium = {
    /** For each of albumIds, unless it is seen through a link */
    addedBy?: AddedBy[];
    albumIds: string[];
    /** A photo whose playbackUrl moves in an img element */
    animated?: boolean;
    archived: boolean;
    /** The caller may put it into an album of their own */
    canAddToAlbum?: boolean;
    /** The caller may change its caption, date, place, keywords, turn and crop */
    canEdit?: boolean;
    caption: string;
    /** The clip of a Live Photo, which has an original of its own */
    clipId?: string;
    clipSize?: number;
    /** For its owner, who has said that media which share one aren't duplicates */
    distinctMarks?: string[];
    durationSeconds?: number;
    /** The same picture as it was uploaded with older tags */
    earlierFiles?: EarlierFile[];
    /** That turn, and the flip, angle and crop, which they include too */
    edits?: Edits;
    exposure: Exposure;
    /** Why it can't be shown or played */
    failure?: string;
    /** The same as a code, such as truncated. More may be added */
    failureCode?: string;
    favourite: boolean;
    height: number;
    /** Keywords with their parents, as Places|France|Paris */
    hierarchy?: string[];
    id: string;
    keywords: string[];
    kind: "photo" | "video";
    label?: string;
    lat: number | null;
    /** A photo with a clip, at playbackUrl */
    live?: boolean;
    lon: number | null;
    make?: string;
    /** From the content; empty while unknown */
    mime: string;
    model?: string;
    name: string;
    /** How a photo's stored pixels are shown, as EXIF counts, with that turn */
    orientation?: number;
    /** A browser whose canPlayType accepts this can play originalUrl */
    originalType?: string;
    /** Of a cropped photo, only for its owner */
    originalUrl?: string;
    ownerId: string;
    /** Of someone else's medium, unless it is seen through a link */
    ownerName?: string;
    /** For its owner: who is in it, as a sidecar states it */
    people?: FaceTag[];
    /** The city at or near that position */
    place?: Place;
    /** A ThumbHash */
    placeholder?: string;
    /** Once there is a file that browsers play */
    playbackUrl?: string;
    previewUrl: string | null;
    /** 1 to 5 stars, or -1 for rejected. For its owner, as is the label */
    rating?: number;
    /** Only for its owner */
    recognised?: Recognised;
    /** The user's clockwise turn, which the renditions include */
    rotation: number;
    /** Empty for whoever isn't shown its position */
    sha256: string;
    size: number;
    /** Only for its owner */
    stack?: Placement;
    /** With stacked=true: how many of the list's media it stands for */
    stackSize?: number;
    state: "processing" | "ready" | "failed" | "corrupt";
    /** It is from the name, the folder, the last save or the upload */
    takenGuessed?: boolean;
    /** Wall-clock time of capture */
    takenLocal: string;
    /** If no more is known */
    takenPrecision?: "day" | "month" | "year";
    /** Null unless ready */
    tileUrl: string | null;
    title?: string;
    trashedAt?: string;
    uploadedAt: string;
    utcOffset: string | null;
    /** Why it may look wrong: ends_early or dolby_vision_5. More may be added */
    warning?: string;
    /** For its owner, if it isn't in the store */
    whereabouts?: "folder" | "missing";
    /** As displayed; 0 while unknown */
    width: number;
};
export type ItemsMedium = {
    items: Medium[];
};
export type MediumSummary = {
    /** A photo whose playbackUrl moves in an img element */
    animated?: boolean;
    durationSeconds?: number;
    favourite: boolean;
    height: number;
    id: string;
    kind: "photo" | "video";
    /** A photo with a clip, at playbackUrl */
    live?: boolean;
    name: string;
    ownerId: string;
    /** A ThumbHash */
    placeholder?: string;
    /** With stacked=true: how many of the list's media it stands for */
    stackSize?: number;
    state: "processing" | "ready" | "failed" | "corrupt";
    /** Wall-clock time of capture */
    takenLocal: string;
    /** If no more is known */
    takenPrecision?: "day" | "month" | "year";
    /** Null unless ready */
    tileUrl: string | null;
    /** For its owner, if it isn't in the store */
    whereabouts?: "folder" | "missing";
    /** As displayed; 0 while unknown */
    width: number;
};
export type PageMediumSummary = {
    items: MediumSummary[];
    nextCursor?: string;
};
export type KeptFile = {
    /** Its name; it may have been removed */
    device: string;
    deviceId: string;
    id: string;
    modifiedAt: string;
    /** In the device's folder, with slashes */
    path: string;
    sha256: string;
    size: number;
};
export type PageKeptFile = {
    items: KeptFile[];
    nextCursor?: string;
};
export type KeptContent = {
    content: string;
};
export type Wanted = {
    albumId?: string;
    /** Edited photos come as JPEGs of what they show, and one alone comes without a ZIP */
    edited?: boolean;
    ids?: string[];
    /** The albums inside it come too, as folders */
    includeInside?: boolean;
};
export type DownloadChange = {
    count: number;
    /** A JPEG; an MP4; nothing yet; nothing; not known; lost; out of reach in its folder */
    form: "preview" | "playback" | "waiting" | "withheld" | "unchecked" | "lost" | "away";
    /** A few of them */
    names: string[];
};
export type Download = {
    /** What won't come as originals, since its position is hidden */
    changes?: DownloadChange[];
    /** Streams a ZIP, or one edited photo. It needs no header, and can be started for 15 minutes */
    url: string;
};
export type Duplicates = {
    /** They can be merged without a look */
    certain: boolean;
    /** The best copy first */
    mediaIds: string[];
    /** Why the best is better than the next */
    reason: "own" | "pixels" | "motion" | "camera" | "format" | "size" | "first";
    /** What all but the best take in the store */
    spareBytes: number;
};
export type PageDuplicates = {
    items: Duplicates[];
    nextCursor?: string;
};
export type Distinction = {
    /** False takes back what was said of exactly these media */
    distinct: boolean;
    ids: string[];
};
export type Merge = {
    /** The one to keep first */
    mediaIds: string[];
};
export type Merges = {
    groups: Merge[];
    /** Leave a group alone unless it is certain, and has its best copy first */
    onlyCertain?: boolean;
};
export type Merged = {
    /** How many groups were left alone, because they are no longer such a group */
    outdated: number;
    /** Copies that stay, because merging them would show more to those who see an album */
    sharedIds: string[];
    /** POST /duplicates/unmerge takes them */
    trashedIds: string[];
};
export type Outcome = {
    /** The library had these bytes already, and nothing was charged */
    duplicate: boolean;
    mediaId: string;
    /** The user had deleted this file, so it is in the trash */
    trashed: boolean;
};
export type LinkedAlbum = {
    allowDownloads: boolean;
    allowReactions: boolean;
    allowUploads: boolean;
    count: number;
    cover: Cover;
    description: string;
    expiresAt: string | null;
    includeInside: boolean;
    /** The owner's name; empty if it would give away their email address */
    sender: string;
    showPositions: boolean;
    sort: "newest" | "oldest" | "manual";
    title: string;
    /** With the media of the albums inside it that the link includes */
    total: number;
    /** Under the link's cap */
    uploadBytesLeft: number;
};
export type Added = {
    /** The last 1,000 that were added, by capture time with the newest first */
    ids: string[];
    /** Send it as after, to learn what is added from now on */
    latest: number;
    /** There are more than those */
    more: boolean;
};
export type LinkedBranch = {
    /** Of its own media */
    count: number;
    cover: Cover;
    description: string;
    firstTaken?: string;
    id: string;
    lastTaken?: string;
    /** Null for the link's own album */
    parentId: string | null;
    sort: "newest" | "oldest" | "manual";
    title: string;
    /** With those of the albums inside it, which the cover and the dates stand for too */
    total: number;
};
export type ItemsLinkedBranch = {
    items: LinkedBranch[];
};
export type LinkedSelection = {
    /** An album inside the link's own, instead of that */
    albumId?: string;
    /** As for a user's download. A cropped photo always comes edited */
    edited?: boolean;
    /** Without it, the whole album, with those inside that the link includes */
    ids?: string[];
};
export type PageMedium = {
    items: Medium[];
    nextCursor?: string;
};
export type VisitorComment = {
    /** Random. Sent again with the same text, it makes no second comment */
    key?: string;
    /** At most 50 characters */
    name: string;
    /** Plain text of at most 2,000 characters and 100 lines */
    text: string;
};
export type VisitorName = {
    /** At most 50 characters */
    name: string;
};
export type MonthCount = {
    count: number;
    /** An album in manual order is all one, 0000-00 */
    month: string;
};
export type ItemsMonthCount = {
    items: MonthCount[];
};
export type Pass = {
    /** Seconds */
    expiresIn: number;
    /** Send it as a bearer token to the link's other operations */
    pass: string;
};
export type LinkPassword = {
    password: string;
};
export type Destination = {
    id: string;
    title: string;
};
export type Unfinished = {
    /** Those that it will join */
    albums: Destination[];
    id: string;
    name: string;
    sha256: string;
    size: number;
};
export type PageUnfinished = {
    items: Unfinished[];
    nextCursor?: string;
};
export type File = {
    /** A date in it counts before modifiedAt. It isn't kept */
    folder?: string;
    /** Dates a file that has no better date */
    modifiedAt?: string;
    name: string;
    /** Hex, of the whole file */
    sha256: string;
    size: number;
};
export type GuestReservation = {
    files: File[];
};
export type Part = {
    headers: {
        [key: string]: string;
    };
    offset: number;
    size: number;
    url: string;
};
export type Item = {
    /** The duplicate was not in the album, and has joined it */
    addedToAlbum?: boolean;
    /** If done, the albums that it is in. One that the caller has lost is not among them */
    albumIds?: string[];
    /** The duplicate is archived, and stays so */
    archived?: boolean;
    code?: string;
    detail?: string;
    mediaId?: string;
    /** Those still to send */
    parts?: Part[];
    /** The duplicate was in the trash, and has left it */
    restored?: boolean;
    status: "upload" | "duplicate" | "done" | "refused";
    uploadId?: string;
};
export type ItemsItem = {
    items: Item[];
};
export type Completion = {
    uploadIds: string[];
};
export type Receipt = {
    /** A Live Photo's clip has its still's */
    albumIds: string[];
    archived?: boolean;
    /** Why it can't be decoded, if it has failed */
    failure?: string;
    /** The same as a code; see the medium's */
    failureCode?: string;
    /** Gone is deleted, or not in a guest's album */
    state: "processing" | "ready" | "failed" | "corrupt" | "lost" | "trashed" | "gone";
};
export type ItemsReceipt = {
    items: Receipt[];
};
export type MissingParts = {
    parts: Part[];
};
export type Me = {
    admin: boolean;
    /** How much more the server's disk takes, for an account with no quota */
    diskFreeBytes?: number;
    email: string;
    /** False for an account that logs in only through the provider */
    hasPassword: boolean;
    hidePresence: boolean;
    /** A partner's library or a shown album is there for household=true to add */
    household: boolean;
    id: string;
    name: string;
    /** How many of the user's media still wait for a stage; 0 when all is done */
    pending: number;
    /** For an admin's session, the problems that GET /admin/backup lists */
    problems?: string[];
    /** What the installation has a model for */
    recognition: ("content" | "faces" | "text")[];
    /** When an older database was put back, until the user has reviewed what they share */
    restoredAt?: string;
    /** Grows whenever anything of the user's changes */
    revision: number;
    /** How many phones that used to back up have sent nothing for a week */
    silentDevices: number;
    storage: Storage;
    /** An IANA name, in which files that know only UTC are shown */
    timeZone: string;
};
export type ProfileChange = {
    /** Keep others from seeing when you are active */
    hidePresence?: boolean;
    name?: string;
    timeZone?: string;
};
export type Proof = {
    password?: string;
    /** Only for an account with no password: the app's code, or a recovery code */
    totp?: string;
};
export type Bequest = {
    albumId: string;
    heirName: string;
    title: string;
};
export type Departure = {
    albumsDeleted: number;
    /** They get a new owner, and lose the account's media and links */
    albumsPassedOn: number;
    bequests: Bequest[];
    bytes: number;
    /** Other people's albums that lose media */
    contributions: number;
    links: number;
    /** Archive and trash included; a Live Photo is one */
    media: number;
    /** People who lose one of the deleted albums. Their own media stay in their libraries */
    members: number;
    /** People with whom the whole library is shared */
    partners: number;
};
export type Confirmation = {
    password: string;
};
export type Device = {
    added: number;
    addedBytes: number;
    /** Where its photos go, besides the library */
    albumId?: string;
    createdAt: string;
    duplicates: number;
    id: string;
    /** Of a photo or a video; null before the first */
    lastUploadAt: string | null;
    /** Its password was revoked, as by a reset of the account's; give it a new one */
    loggedOut: boolean;
    name: string;
    /** It has sent nothing for a week, and its owner hasn't dismissed that */
    silent: boolean;
    /** Files in its folder that are no photo or video */
    smallFiles: number;
    /** Files that the user had deleted before, which are kept in the trash */
    trashed: number;
    username: string;
};
export type ItemsDevice = {
    items: Device[];
};
export type Settings = {
    albumId?: string;
    name: string;
};
export type DeviceLogin = {
    /** The device's */
    id: string;
    /** Logs a Nextcloud app in */
    nextcloudLink: string;
    /** That link as a PNG, with no margin */
    nextcloudQr: string;
    /** Opens a page on the phone, from which the login can be copied into any app */
    pageQr: string;
    /** Shown only this once */
    password: string;
    /** The address to give a Nextcloud app */
    server: string;
    /** The device's WebDAV folder */
    url: string;
    username: string;
};
export type DeviceGrant = {
    albumId?: string;
    /** From the address that the app opened */
    code: string;
    name: string;
};
export type Change = {
    /** Empty for none */
    albumId?: string;
    /** Dismisses its silence, until it has sent again */
    hush?: boolean;
    name?: string;
};
export type EmailChange = {
    email: string;
};
export type PasswordChange = {
    /** Empty for an account that has none */
    currentPassword: string;
    newPassword: string;
};
export type PeopleSetting = {
    /** Turning it off erases the caller's faces, people and corrections */
    on: boolean;
};
export type Security = {
    /** To the OpenID Connect provider */
    connected: boolean;
    recoveryCodesLeft: number;
    totp: boolean;
};
export type Session = {
    /** From which it was last refreshed */
    address: string;
    createdAt: string;
    current: boolean;
    id: string;
    /** Its last refresh */
    usedAt: string;
    userAgent: string;
};
export type ItemsSession = {
    items: Session[];
};
export type ApiToken = {
    createdAt: string;
    expiresAt?: string;
    id: string;
    name: string;
    scope: "read" | "upload" | "full";
    /** To within ten minutes */
    usedAt?: string;
};
export type ItemsApiToken = {
    items: ApiToken[];
};
export type TokenRequest = {
    /** By default it never expires */
    expiresInDays?: number;
    name: string;
    scope: "read" | "upload" | "full";
};
export type IssuedToken = {
    createdAt: string;
    expiresAt?: string;
    id: string;
    name: string;
    scope: "read" | "upload" | "full";
    /** Shown only this once */
    token: string;
    /** To within ten minutes */
    usedAt?: string;
};
export type TotpSetup = {
    /** The URI as a PNG, with no margin */
    qrCode: string;
    /** Base32, for typing */
    secret: string;
    /** An otpauth: URI */
    uri: string;
};
export type TotpCode = {
    code: string;
};
export type RecoveryCodes = {
    /** Shown only this once */
    recoveryCodes: string[];
};
export type DateOrigin = {
    /** Only the instant is known */
    inAccountZone: boolean;
    /** Absent if the time is known */
    precision?: "day" | "month" | "year";
    /** The rank of its source */
    trust: number;
    /** Empty for unknown */
    utcOffset: string;
};
export type MediumDate = {
    id: string;
    /** As it was read, to put a date back. Without it, the date is the user's own */
    origin?: DateOrigin;
    /** Or only a day, a month or a year */
    takenLocal: string;
};
export type Dates = {
    items: MediumDate[];
};
export type MediumDetails = {
    caption?: string;
    date?: MediumDate;
    /** Those of these details that nobody has set */
    fromFile?: string[];
    hierarchy?: string[];
    id: string;
    keywords?: string[];
    label?: string;
    /** With lon. 0, 0 is no position */
    lat?: number;
    lon?: number;
    rating?: number;
    title?: string;
};
export type Details = {
    items: MediumDetails[];
};
export type DetailSelection = {
    details: ("caption" | "title" | "label" | "rating" | "keywords" | "hierarchy" | "position" | "taken")[];
    ids: string[];
};
export type MediaEdit = {
    /** Keywords, each perhaps with its parents, as Places|France|Paris */
    addTags?: string[];
    archived?: boolean;
    caption?: string;
    /** Refuse the caption with caption_changed if it would replace any but this one */
    captionWas?: string;
    /** Replaces a photo's rotation, flip, angle and crop, before rotateBy applies */
    edits?: Edits;
    favourite?: boolean;
    /** Keywords with their parents, as Places|France|Paris */
    hierarchy?: string[];
    ids: string[];
    keywords?: string[];
    /** Usually a colour, such as Red */
    label?: string;
    /** With lon. 0, 0 removes the position */
    lat?: number;
    lon?: number;
    /** Stars; 0 for none, and -1 for rejected */
    rating?: number;
    /** The tags below each go too */
    removeTags?: string[];
    /** Clockwise; videos are left as they are */
    rotateBy?: 90 | 180 | 270;
    shiftSeconds?: number;
    /** Or only a day, a month or a year */
    takenLocal?: string;
    /** For an instant whose local time is unknown: it is shown in the account's time zone */
    takenUtc?: string;
    title?: string;
    /** Empty for unknown. Leaves the wall clock as it is */
    utcOffset?: string;
};
export type Saved = {
    code?: string;
    detail?: string;
    /** As it was asked for */
    id: string;
    /** The caller's own copy */
    mediaId?: string;
    /** It is the preview or the playback copy, since the position can't be blanked */
    reduced?: boolean;
    /** If pending, the request's time ran out: ask for it again */
    status: "saved" | "duplicate" | "pending" | "refused";
};
export type ItemsSaved = {
    items: Saved[];
};
export type Box = {
    height: number;
    width: number;
    x: number;
    y: number;
};
export type Portrait = {
    faceId: string;
    mediaId: string;
    /** Changes whenever the picture does */
    version: string;
};
export type Face = {
    /** In the preview. Absent where only the name is known */
    box?: Box;
    hidden: boolean;
    id: string;
    name: string;
    /** Absent for someone who isn't among the listed people */
    personId?: string;
    portrait: Portrait;
};
export type ItemsFace = {
    items: Face[];
};
export type Marking = {
    /** In place of faceId: a face that was missed. With neither, its place stays unknown */
    box?: Box;
    /** A face that the photo has */
    faceId?: string;
    /** In place of personId: the person of this name, made if there is none */
    name?: string;
    personId?: string;
};
export type Sidecar = {
    /** Its bytes, at most 32 MiB */
    xmp: string;
};
export type Line = {
    height: number;
    text: string;
    width: number;
    x: number;
    y: number;
};
export type ItemsLine = {
    items: Line[];
};
export type Placed = {
    /** Present if the user put it there, or on top */
    choice?: "user" | "top";
    id: string;
    /** Absent outside any stack */
    stackId?: string;
};
export type Placements = {
    items: Placed[];
};
export type Unedited = {
    jpeg: string;
};
export type NewsItem = {
    albumId?: string;
    albumTitle?: string;
    /** Of the latest that it stands for */
    at: string;
    /** Of media, comments or hearts */
    count: number;
    /** Of who invites */
    email?: string;
    kind: "albumInvitation" | "partnerInvitation" | "added" | "comment" | "heart";
    /** The latest few that it is about */
    mediaIds: string[];
    /** Of who did it. Empty for guests' uploads */
    name: string;
    /** The latest comment */
    text?: string;
    unread: boolean;
    /** How many of the added media are videos */
    videos: number;
    /** They came through a link, and may have given any name */
    visitor: boolean;
};
export type News = {
    items: NewsItem[];
    /** Of those of the items' media that are ready */
    tiles: Cover[];
};
export type NewsRead = {
    /** The time of the latest item that was shown */
    until: string;
};
export type Unread = {
    /** At most 100 */
    count: number;
};
export type Terms = {
    /** Nothing is shared before that */
    accepted: boolean;
    canEdit: boolean;
    /** The first day of capture that is shared; null for all */
    since: string | null;
} | null;
export type Partnership = {
    email: string;
    /** The caller's library, to this user */
    given: Terms;
    name: string;
    /** This user's library, to the caller */
    received: Terms;
    userId: string;
};
export type ItemsPartnership = {
    items: Partnership[];
};
export type NewPartner = {
    /** To change details, and to show the media through their albums and links */
    canEdit?: boolean;
    email: string;
    /** The first day of capture to share; empty for all */
    since?: string;
};
export type TermsChange = {
    /** To change details, and to show the media through their albums and links */
    canEdit?: boolean;
    /** The first day of capture to share; empty for all */
    since?: string;
};
export type Person = {
    /** That partner allows editing */
    canName?: boolean;
    /** Of their media outside the trash. A stack counts once */
    count: number;
    hidden: boolean;
    /** A search with it as personId finds their media */
    id: string;
    /** Empty until they are named */
    name: string;
    /** The partner whose person this is. Absent for the caller's own */
    ownerId?: string;
    /** Their best face */
    portrait?: Portrait;
};
export type PagePerson = {
    items: Person[];
    nextCursor?: string;
};
export type Suggestion = {
    candidate: Person;
    person: Person;
};
export type ItemsSuggestion = {
    items: Suggestion[];
};
export type PersonEdit = {
    hidden?: boolean;
    /** Empty for none. Several people may have one name */
    name?: string;
};
export type OtherPerson = {
    personId: string;
};
export type OtherPeople = {
    personIds: string[];
};
export type VisitedPlace = {
    city: string;
    count: number;
    /** In English */
    country: string;
    /** ISO 3166-1, to name the country in another language */
    countryCode: string;
    cover: Cover;
    /** A search with it as placeId finds exactly these media */
    id: string;
    /** The state or province */
    region?: string;
};
export type ItemsVisitedPlace = {
    items: VisitedPlace[];
};
export type Cluster = {
    /** West, south, east and north. A search with them finds exactly these media */
    bounds: number[];
    count: number;
    cover: Cover;
    /** The mean of their positions */
    lat: number;
    lon: number;
};
export type ItemsCluster = {
    items: Cluster[];
};
export type Town = {
    city: string;
    /** In English */
    country: string;
    /** ISO 3166-1, to name the country in another language */
    countryCode: string;
    lat: number;
    lon: number;
    /** The state or province */
    region?: string;
};
export type ItemsTown = {
    items: Town[];
};
export type Understood = {
    /** Absent, as to is, where a date has an open end */
    "from"?: string;
    kind: "person" | "place" | "date" | "type";
    /** A person's whole name, a place's name in English, or a type */
    name?: string;
    to?: string;
    /** The search without them */
    without: string;
    /** As they were typed */
    words: string;
    /** These days of any year */
    yearly?: boolean;
};
export type Explanation = {
    /** There are too many matches by content to count them all */
    atLeast: boolean;
    /** Of the results on all pages */
    count: number;
    understood: Understood[];
};
export type SearchResults = {
    /** With explain=true */
    explanation?: Explanation;
    /** On the last page: with unlikely=true there may be more */
    hasUnlikely?: boolean;
    items: MediumSummary[];
    nextCursor?: string;
};
export type FacetValue = {
    count: number;
    name: string;
};
export type Facets = {
    cameras: FacetValue[];
    lenses: FacetValue[];
    tags: FacetValue[];
};
export type Thing = {
    cover: Cover;
    /** A search for it by relevance finds them */
    name: string;
};
export type ItemsThing = {
    items: Thing[];
};
export type ListedSearch = {
    cover: Cover;
    /** One of the caller's media */
    coverId?: string;
    id: string;
    /** For GET /search, which order=relevance completes */
    parameters: string;
    title: string;
};
export type ItemsListedSearch = {
    items: ListedSearch[];
};
export type SearchToSave = {
    /** One of the caller's media */
    coverId?: string;
    /** For GET /search, which order=relevance completes */
    parameters: string;
    title: string;
};
export type SavedSearch = {
    /** One of the caller's media */
    coverId?: string;
    id: string;
    /** For GET /search, which order=relevance completes */
    parameters: string;
    title: string;
};
export type SelectionLink = {
    /** Of the unlisted album that carries it, under which the link is changed and revoked */
    albumId: string;
    count: number;
    cover: Cover;
    link: Link;
    title: string;
};
export type PageSelectionLink = {
    items: SelectionLink[];
    nextCursor?: string;
};
export type NewSelectionLink = {
    ids: string[];
    /** What its visitors see as the heading */
    title: string;
};
export type ServerInfo = {
    mapTileUrl?: string;
    /** The next account becomes the admin */
    needsAdmin: boolean;
    needsSetupCode: boolean;
    /** The name of the OpenID Connect provider, if there is one */
    provider?: string;
    signup: "open" | "invite";
    version: string;
};
export type StackLookup = {
    albumId?: string;
    /** As in GET /media */
    household?: boolean;
    ids: string[];
    shelf?: "library" | "favourites" | "archive" | "trash";
    withoutMine?: boolean;
};
export type Stack = {
    /** The top first */
    media: MediumSummary[];
};
export type ItemsStack = {
    items: Stack[];
};
export type ItemsFacetValue = {
    items: FacetValue[];
};
export type TrashedMedium = {
    /** It has a file in a connected folder, which deleting only hides */
    fileStays?: boolean;
    id: string;
    /** Its only original is in a connected folder */
    inPlace?: boolean;
    kind: "photo" | "video";
    /** A clip goes with it */
    live?: boolean;
    /** With its clip */
    size: number;
};
export type PageTrashedMedium = {
    items: TrashedMedium[];
    nextCursor?: string;
};
export type Deleted = {
    deleted: number;
};
export type Reservation = {
    albumId?: string;
    files: File[];
};
export type Hashes = {
    /** Lower-case hex */
    sha256s: string[];
};
export type DeletedFile = {
    /** Unix milliseconds */
    deletedAt: number;
    sha256: string;
};
export type Held = {
    /** For a Live Photo's clip, those of its still */
    albumIds?: string[];
    /** When each detail was last set, in Unix milliseconds; 1 if by a sidecar, or at an unknown time */
    editedAt?: {
        [key: string]: number;
    };
    failure?: string;
    /** This upload-only token didn't upload it, and so can't describe or share it */
    foreign?: boolean;
    /** The albums that it was taken out of, or was in when they were deleted */
    leftAlbumIds?: string[];
    mediaId: string;
    sha256: string;
    /** If ready or failed, the stored bytes are verified. If lost, they are missing or damaged: upload the file again */
    state: "processing" | "ready" | "failed" | "lost";
    trashed?: boolean;
    /** Only for those in inFolders */
    whereabouts?: "folder" | "missing";
};
export type Checked = {
    /** What the user deleted for good, and hasn't uploaded since */
    deleted: DeletedFile[];
    /** Only a connected folder has these, so uploading them isn't in vain */
    inFolders?: Held[];
    items: Held[];
    /** An older database was once put back, so the server may have lost files */
    restored?: boolean;
};
export type Framing = {
    /** Then it is tilted clockwise, and enlarged to fill its frame */
    angle?: number;
    /** The part of that frame that is kept */
    crop?: Crop;
    /** Left and right are swapped, after the rotation */
    flipped?: boolean;
};
export type Description = {
    archived?: boolean;
    caption?: string;
    /** The details that have changed in the sidecar, and so are newer than the user's edits: caption, keywords, taken, position, favourite, archived, rotation, title, label, rating or hierarchy */
    changed?: string[];
    /** From an export. They are added */
    distinctMarks?: string[];
    /** From an export of this account: a detail that was edited later than the server knows is newer too */
    editedAt?: {
        [key: string]: number;
    };
    /** Whole doesn't cover these */
    emptied?: ("title" | "label" | "rating" | "hierarchy")[];
    favourite?: boolean;
    /** Counts as part of the rotation. Without it, a photo keeps its own */
    framing?: Framing;
    /** Keywords with their parents, as Places|France|Paris; added as keywords are */
    hierarchy?: string[];
    id: string;
    /** Added to the file's own, unless whole is set or they are newer */
    keywords?: string[];
    label?: string;
    /** 0, 0 is no position */
    lat?: number;
    lon?: number;
    /** As EXIF counts; it takes the place of the file's own */
    orientation?: number;
    /** All of them have */
    "override"?: boolean;
    /** They are added, and never overrule a correction */
    people?: FaceTag[];
    rating?: number;
    /** Clockwise, from the original */
    rotation?: 0 | 90 | 180 | 270;
    /** Taken unless the user has placed the medium since */
    stack?: Placement;
    /** The wall clock, with or without an offset; or only a day, a month or a year */
    taken?: string;
    /** The date is only a guess, so any other outranks it */
    takenGuessed?: boolean;
    /** Where only the instant is known */
    takenUtc?: string;
    title?: string;
    /** What is left out is empty, not unknown */
    whole?: boolean;
    /** The sidecar itself, which is kept whole for exports */
    xmp?: string;
};
export type Descriptions = {
    items: Description[];
};
/**
 * Say how the backups stand, and where they go
 */
export function getBackup(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: BackupStatus;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/backup", {
        ...opts
    }));
}
/**
 * Choose the place and the passphrase of nightly backups, after a recent confirmation
 */
export function chooseBackupPlace(backupChoice: BackupChoice, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: BackupStatus;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/backup/place", oazapfts.json({
        ...opts,
        method: "PUT",
        body: backupChoice
    })));
}
/**
 * Begin a backup now
 */
export function backUpNow(backupRequest: BackupRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 202;
        data: BackupStatus;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/backup/run", oazapfts.json({
        ...opts,
        method: "POST",
        body: backupRequest
    })));
}
/**
 * List the work that failed too often
 */
export function listDeadLetters({ limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageDeadLetter;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/dead-letters${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Try that work again
 */
export function retryDeadLetters(retryRequest: RetryRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Queued;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/dead-letters/retry", oazapfts.json({
        ...opts,
        method: "POST",
        body: retryRequest
    })));
}
/**
 * Count the failed media by cause
 */
export function listFailures(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsFailure;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/failures", {
        ...opts
    }));
}
/**
 * List what the checks of the files have found
 */
export function listFindings(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Findings;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/findings", {
        ...opts
    }));
}
/**
 * List the folders in one on the server
 */
export function browseFolders({ path }: {
    path?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Listing;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/folder-choices${QS.query(QS.form({
        path
    }))}`, {
        ...opts
    }));
}
/**
 * List the connected folders, with their latest scans
 */
export function listFolders(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsConnected;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/folders", {
        ...opts
    }));
}
/**
 * Make a folder's files an account's media, where they lie
 */
export function connectFolder(folderRequest: FolderRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Connected;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/folders", oazapfts.json({
        ...opts,
        method: "POST",
        body: folderRequest
    })));
}
/**
 * Forget a disconnected folder and its media
 */
export function removeFolder(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/folders/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Say where a folder is now, or connect it again
 */
export function moveFolder(id: string, folderPlace: FolderPlace, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Connected;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/folders/${encodeURIComponent(id)}`, oazapfts.json({
        ...opts,
        method: "PATCH",
        body: folderPlace
    })));
}
/**
 * Take a folder's media out of sight until it is connected again
 */
export function disconnectFolder(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/folders/${encodeURIComponent(id)}/disconnect`, {
        ...opts,
        method: "POST"
    }));
}
/**
 * Give up those files' media
 */
export function forgetMissingFiles(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/folders/${encodeURIComponent(id)}/missing`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * List the files that have gone from it
 */
export function listMissingFiles(id: string, { limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageMissingFile;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/folders/${encodeURIComponent(id)}/missing${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Scan a folder now
 */
export function scanFolder(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 202;
        data: Connected;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/folders/${encodeURIComponent(id)}/scan`, {
        ...opts,
        method: "POST"
    }));
}
/**
 * List the open invitations to create an account
 */
export function listInvitations(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsInvitation;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/invitations", {
        ...opts
    }));
}
/**
 * Invite one person to create an account
 */
export function createInvitation(invitationRequest: InvitationRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: IssuedInvitation;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/invitations", oazapfts.json({
        ...opts,
        method: "POST",
        body: invitationRequest
    })));
}
/**
 * Withdraw an invitation
 */
export function withdrawInvitation(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/invitations/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Choose where problems are sent, after a recent confirmation
 */
export function chooseNotificationUrl(notificationChoice: NotificationChoice, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/notifications", oazapfts.json({
        ...opts,
        method: "PUT",
        body: notificationChoice
    })));
}
/**
 * Send a test to the notification URL
 */
export function testNotification(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/notifications/test", {
        ...opts,
        method: "POST"
    }));
}
/**
 * Add up the storage and the waiting work
 */
export function getOverview(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Overview;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/overview", {
        ...opts
    }));
}
/**
 * List the models of recognition and their states
 */
export function getRecognition(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: RecognitionStatus;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/recognition", {
        ...opts
    }));
}
/**
 * Stop installing models and drop the downloads. The models that are whole stay
 */
export function cancelInstallation(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 202;
        data: RecognitionStatus;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/recognition/install", {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Begin to download and install the missing models, unless that is under way
 */
export function installModels(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 202;
        data: RecognitionStatus;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/recognition/install", {
        ...opts,
        method: "POST"
    }));
}
/**
 * Render the failed media, or all, again
 */
export function renderAgain(renderRequest: RenderRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Queued;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/admin/render", oazapfts.json({
        ...opts,
        method: "POST",
        body: renderRequest
    })));
}
/**
 * List the accounts by address
 */
export function listUsers({ limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageManagedUser;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/users${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Delete an account and all of its media
 */
export function deleteUser(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/users/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Change an account's address, quota or role, or disable it
 */
export function updateUser(id: string, userChange: UserChange, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ManagedUser;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/users/${encodeURIComponent(id)}`, oazapfts.json({
        ...opts,
        method: "PATCH",
        body: userChange
    })));
}
/**
 * Count what deleting it would take away
 */
export function previewDeleteUser(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Losses;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/users/${encodeURIComponent(id)}/delete`, {
        ...opts
    }));
}
/**
 * Make a link with which a user chooses a new password
 */
export function createPasswordReset(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Reset;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/admin/users/${encodeURIComponent(id)}/reset`, {
        ...opts,
        method: "POST"
    }));
}
/**
 * List where albums came from and went
 */
export function listAlbumHistories({ limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageAlbumHistory;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/album-histories${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * List the albums by title, nested ones too
 */
export function listAlbums({ limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageAlbum;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Create an album
 */
export function createAlbum(newAlbum: NewAlbum, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Album;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/albums", oazapfts.json({
        ...opts,
        method: "POST",
        body: newAlbum
    })));
}
/**
 * List the albums that the caller is invited to
 */
export function listAlbumInvitations(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsAlbumInvitation;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/albums/invitations", {
        ...opts
    }));
}
/**
 * Delete an album, and keep its media
 */
export function deleteAlbum(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Read an album
 */
export function getAlbum(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Album;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}`, {
        ...opts
    }));
}
/**
 * Rename, describe, sort, cover or move an album
 */
export function updateAlbum(id: string, albumChange: AlbumChange, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Album;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}`, oazapfts.json({
        ...opts,
        method: "PATCH",
        body: albumChange
    })));
}
/**
 * Accept an invitation to an album
 */
export function acceptAlbumInvitation(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/accept`, {
        ...opts,
        method: "POST"
    }));
}
/**
 * Decline an invitation to an album
 */
export function declineAlbumInvitation(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/decline`, {
        ...opts,
        method: "POST"
    }));
}
/**
 * List an album's share links
 */
export function listLinks(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsLink;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/links`, {
        ...opts
    }));
}
/**
 * Make a link for people with no account
 */
export function createLink(id: string, linkSettings: LinkSettings, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Link;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/links`, oazapfts.json({
        ...opts,
        method: "POST",
        body: linkSettings
    })));
}
/**
 * Revoke a link
 */
export function revokeLink(id: string, linkId: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/links/${encodeURIComponent(linkId)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Change what a link allows, and keep its address
 */
export function updateLink(id: string, linkId: string, linkSettings: LinkSettings, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Link;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/links/${encodeURIComponent(linkId)}`, oazapfts.json({
        ...opts,
        method: "PATCH",
        body: linkSettings
    })));
}
/**
 * Put media into an album
 */
export function addToAlbum(id: string, selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/media`, oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Move media within an album's manual order
 */
export function moveInAlbum(id: string, move: Move, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/media/move`, oazapfts.json({
        ...opts,
        method: "POST",
        body: move
    })));
}
/**
 * Take media out of an album
 */
export function removeFromAlbum(id: string, selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/media/remove`, oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Comment, or reply to a link's visitors; safe to repeat with a key
 */
export function addComment(id: string, mediaId: string, memberComment: MemberComment, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Reaction;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/media/${encodeURIComponent(mediaId)}/comments`, oazapfts.json({
        ...opts,
        method: "POST",
        body: memberComment
    })));
}
/**
 * Take a heart back; safe to repeat
 */
export function takeHeart(id: string, mediaId: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/media/${encodeURIComponent(mediaId)}/heart`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Give a heart; safe to repeat
 */
export function giveHeart(id: string, mediaId: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/media/${encodeURIComponent(mediaId)}/heart`, {
        ...opts,
        method: "PUT"
    }));
}
/**
 * List an album's people
 */
export function listMembers(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Members;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/members`, {
        ...opts
    }));
}
/**
 * Invite a user to an album
 */
export function inviteMember(id: string, newMember: NewMember, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Members;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/members`, oazapfts.json({
        ...opts,
        method: "POST",
        body: newMember
    })));
}
/**
 * Remove a member and their media from an album, or leave it
 */
export function removeMember(id: string, userId: string, { version }: {
    version?: number;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/members/${encodeURIComponent(userId)}${QS.query(QS.form({
        version
    }))}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Read a member, and count their media
 */
export function getMember(id: string, userId: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Contribution;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/members/${encodeURIComponent(userId)}`, {
        ...opts
    }));
}
/**
 * Change what a member may do
 */
export function updateMember(id: string, userId: string, roleChange: RoleChange, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/members/${encodeURIComponent(userId)}`, oazapfts.json({
        ...opts,
        method: "PATCH",
        body: roleChange
    })));
}
/**
 * Make a member the owner, and stay as a contributor
 */
export function handOverAlbum(id: string, newOwner: NewOwner, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/owner`, oazapfts.json({
        ...opts,
        method: "POST",
        body: newOwner
    })));
}
/**
 * Show or hide the caller's positions among an album's people
 */
export function choosePositions(id: string, positionChoice: PositionChoice, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/positions`, oazapfts.json({
        ...opts,
        method: "PUT",
        body: positionChoice
    })));
}
/**
 * List comments or hearts, the newest first
 */
export function listReactions(id: string, { kind, mediaId, limit, cursor }: {
    kind?: "comment" | "heart";
    mediaId?: string;
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageReaction;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/reactions${QS.query(QS.form({
        kind,
        mediaId,
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Count the hearts and comments of those media that the album shows
 */
export function countReactions(id: string, selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsReactionCount;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/reactions/counts`, oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Remove a heart or a comment
 */
export function removeReaction(id: string, reactionId: string, { allFrom }: {
    allFrom?: "author" | "link";
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/reactions/${encodeURIComponent(reactionId)}${QS.query(QS.form({
        allFrom
    }))}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Show an album in the caller's timeline, or not
 */
export function showAlbum(id: string, timelineChoice: TimelineChoice, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/albums/${encodeURIComponent(id)}/timeline`, oazapfts.json({
        ...opts,
        method: "PUT",
        body: timelineChoice
    })));
}
/**
 * Learn whether an invitation still works, without spending it
 */
export function checkInvitation(invitationCheck: InvitationCheck, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/invitation", oazapfts.json({
        ...opts,
        method: "POST",
        body: invitationCheck
    })));
}
/**
 * Log in
 */
export function logIn(logInRequest: LogInRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Tokens;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/login", oazapfts.json({
        ...opts,
        method: "POST",
        body: logInRequest
    })));
}
/**
 * End this session
 */
export function logOut(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/logout", {
        ...opts,
        method: "POST"
    }));
}
/**
 * Answer confirmation_required after a visit
 */
export function confirmByProvider($return: Return, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/provider/confirm", oazapfts.json({
        ...opts,
        method: "POST",
        body: $return
    })));
}
/**
 * Stop logging in through the provider
 */
export function disconnectProvider(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/provider/connection", {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Connect this account to the provider after a visit
 */
export function connectProvider($return: Return, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/provider/connection", oazapfts.json({
        ...opts,
        method: "POST",
        body: $return
    })));
}
/**
 * Log in, or create an account, after a visit
 */
export function logInByProvider(providerLogInRequest: ProviderLogInRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ProviderTokens;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/provider/login", oazapfts.json({
        ...opts,
        method: "POST",
        body: providerLogInRequest
    })));
}
/**
 * Begin a visit to the provider, which a cookie ties to this browser
 */
export function startProvider(providerStart: ProviderStart, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ProviderAddress;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/provider/start", oazapfts.json({
        ...opts,
        method: "POST",
        body: providerStart
    })));
}
/**
 * Trade a refresh token for new tokens
 */
export function refresh(refreshRequest: RefreshRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Tokens;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/refresh", oazapfts.json({
        ...opts,
        method: "POST",
        body: refreshRequest
    })));
}
/**
 * Set a new password with a reset link's token
 */
export function resetPassword(resetRequest: ResetRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ResetAccount;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/reset", oazapfts.json({
        ...opts,
        method: "POST",
        body: resetRequest
    })));
}
/**
 * Learn whether a reset link still works
 */
export function checkReset(resetCheck: ResetCheck, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ResetAccount;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/reset/check", oazapfts.json({
        ...opts,
        method: "POST",
        body: resetCheck
    })));
}
/**
 * Create an account
 */
export function signUp(signUpRequest: SignUpRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Tokens;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/auth/signup", oazapfts.json({
        ...opts,
        method: "POST",
        body: signUpRequest
    })));
}
/**
 * Follow hints that something has changed
 */
export function followChanges({ seconds }: {
    seconds?: number;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: string;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/changes${QS.query(QS.form({
        seconds
    }))}`, {
        ...opts
    }));
}
/**
 * Sum up what there is to clean up
 */
export function getClutter(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Clutter;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/clutter", {
        ...opts
    }));
}
/**
 * List the 100 largest files
 */
export function listLargest(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsMedium;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/clutter/largest", {
        ...opts
    }));
}
/**
 * List one kind of media to clean up, newest first
 */
export function listClutter(kind: "screenshots" | "failed" | "guessedDate" | "noPlace" | "noAlbum", { limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageMediumSummary;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/clutter/media${QS.query(QS.form({
        kind,
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * List what devices sent that is no photo or video
 */
export function listDeviceFiles({ limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageKeptFile;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/device-files${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Read such a file
 */
export function getDeviceFile(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: KeptContent;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/device-files/${encodeURIComponent(id)}`, {
        ...opts
    }));
}
/**
 * Prepare a ZIP of a selection or an album
 */
export function createDownload(wanted: Wanted, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Download;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/downloads", oazapfts.json({
        ...opts,
        method: "POST",
        body: wanted
    })));
}
/**
 * Stream a prepared ZIP
 */
export function getDownload(token: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/downloads/archive${QS.query(QS.form({
        token
    }))}`, {
        ...opts
    }));
}
/**
 * List the groups of copies of one picture
 */
export function listDuplicates({ certain, limit, cursor }: {
    certain?: boolean;
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageDuplicates;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/duplicates${QS.query(QS.form({
        certain,
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Say that media are not duplicates of each other
 */
export function setDistinct(distinction: Distinction, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/duplicates/distinct", oazapfts.json({
        ...opts,
        method: "POST",
        body: distinction
    })));
}
/**
 * Keep one copy of each group, and trash the rest
 */
export function mergeDuplicates(merges: Merges, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Merged;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/duplicates/merge", oazapfts.json({
        ...opts,
        method: "POST",
        body: merges
    })));
}
/**
 * Undo the merges that trashed these copies
 */
export function unmergeDuplicates(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/duplicates/unmerge", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Upload one file, sent as the body or in a form
 */
export function uploadFile(body: Blob, { name, albumId, modifiedAt }: {
    name?: string;
    albumId?: string;
    modifiedAt?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Outcome;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/files${QS.query(QS.form({
        name,
        albumId,
        modifiedAt
    }))}`, {
        ...opts,
        method: "POST",
        body
    }));
}
/**
 * Read a link's album, and what the link allows
 */
export function getLinkedAlbum(token: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: LinkedAlbum;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * List what is new since a visit
 */
export function listLinkedAdditions(token: string, { xGuestKey, after }: {
    xGuestKey?: string;
    after?: number;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Added;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/additions${QS.query(QS.form({
        after
    }))}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * List a link's album, and after it those inside that it includes, depth first
 */
export function listLinkedAlbums(token: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsLinkedBranch;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/albums`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Get the picture with which a link unfurls
 */
export function getLinkCard(token: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: string;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/card.jpg`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Follow such hints for a link
 */
export function followLinkedChanges(token: string, { xGuestKey, seconds }: {
    xGuestKey?: string;
    seconds?: number;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: string;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/changes${QS.query(QS.form({
        seconds
    }))}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Prepare a ZIP of a link's album, or of a selection
 */
export function createLinkedDownload(token: string, linkedSelection: LinkedSelection, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Download;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/downloads`, oazapfts.json({
        ...opts,
        method: "POST",
        body: linkedSelection,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * List a link's media, each in full
 */
export function listLinkedMedia(token: string, { xGuestKey, albumId, limit, cursor, month, skip }: {
    xGuestKey?: string;
    albumId?: string;
    limit?: number;
    cursor?: string;
    month?: string;
    skip?: number;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageMedium;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/media${QS.query(QS.form({
        albumId,
        limit,
        cursor,
        month,
        skip
    }))}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Read several of a link's media, leaving out the unknown
 */
export function lookUpLinkedMedia(token: string, selection: Selection, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsMedium;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/media/lookup`, oazapfts.json({
        ...opts,
        method: "POST",
        body: selection,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * Read one of a link's media
 */
export function getLinkedMedium(token: string, id: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Medium;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/media/${encodeURIComponent(id)}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Comment as a visitor; safe to repeat with a key
 */
export function addLinkedComment(token: string, mediaId: string, visitorComment: VisitorComment, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Reaction;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/media/${encodeURIComponent(mediaId)}/comments`, oazapfts.json({
        ...opts,
        method: "POST",
        body: visitorComment,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * Take a visitor's heart back; safe to repeat
 */
export function takeLinkedHeart(token: string, mediaId: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/media/${encodeURIComponent(mediaId)}/heart`, {
        ...opts,
        method: "DELETE",
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Give a heart as a visitor; safe to repeat
 */
export function giveLinkedHeart(token: string, mediaId: string, visitorName: VisitorName, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/media/${encodeURIComponent(mediaId)}/heart`, oazapfts.json({
        ...opts,
        method: "PUT",
        body: visitorName,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * Count a link's media by month
 */
export function listLinkedMonths(token: string, { xGuestKey, albumId }: {
    xGuestKey?: string;
    albumId?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsMonthCount;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/months${QS.query(QS.form({
        albumId
    }))}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Trade a pass that still works for a new one
 */
export function renewLinkPass(token: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Pass;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/pass`, {
        ...opts,
        method: "POST",
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * List a link's comments or hearts, the newest first
 */
export function listLinkedReactions(token: string, { xGuestKey, kind, mediaId, limit, cursor }: {
    xGuestKey?: string;
    kind?: "comment" | "heart";
    mediaId?: string;
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageReaction;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/reactions${QS.query(QS.form({
        kind,
        mediaId,
        limit,
        cursor
    }))}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Count a link's hearts and comments on those media that it shows
 */
export function countLinkedReactions(token: string, selection: Selection, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsReactionCount;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/reactions/counts`, oazapfts.json({
        ...opts,
        method: "POST",
        body: selection,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * Take a visitor's own comment back
 */
export function removeLinkedReaction(token: string, reactionId: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/reactions/${encodeURIComponent(reactionId)}`, {
        ...opts,
        method: "DELETE",
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Trade a link's password for a pass
 */
export function unlockLink(token: string, linkPassword: LinkPassword, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Pass;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/unlock`, oazapfts.json({
        ...opts,
        method: "POST",
        body: linkPassword,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * List a guest's unfinished uploads
 */
export function listGuestUploads(token: string, { xGuestKey, limit, cursor }: {
    xGuestKey?: string;
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageUnfinished;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/uploads${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Reserve room under a link's cap, and get URLs to PUT files to
 */
export function reserveGuestUploads(token: string, guestReservation: GuestReservation, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsItem;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/uploads`, oazapfts.json({
        ...opts,
        method: "POST",
        body: guestReservation,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * Turn a guest's uploads into media; safe to repeat
 */
export function completeGuestUploads(token: string, completion: Completion, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsItem;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/uploads/complete`, oazapfts.json({
        ...opts,
        method: "POST",
        body: completion,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * Let uploads give way to others
 */
export function pauseGuestUploads(token: string, completion: Completion, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/uploads/pause`, oazapfts.json({
        ...opts,
        method: "POST",
        body: completion,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * Learn what became of guests' media
 */
export function getGuestReceipts(token: string, selection: Selection, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsReceipt;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/uploads/receipts`, oazapfts.json({
        ...opts,
        method: "POST",
        body: selection,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    })));
}
/**
 * Release a guest's reservation
 */
export function cancelGuestUpload(token: string, id: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/uploads/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE",
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Get fresh URLs for a guest's missing parts
 */
export function getGuestUpload(token: string, id: string, { xGuestKey }: {
    xGuestKey?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: MissingParts;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/links/${encodeURIComponent(token)}/uploads/${encodeURIComponent(id)}`, {
        ...opts,
        headers: oazapfts.mergeHeaders(opts?.headers, {
            "X-Guest-Key": xGuestKey
        })
    }));
}
/**
 * Read the account and its storage
 */
export function getMe(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Me;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me", {
        ...opts
    }));
}
/**
 * Change the name or the time zone, or hide presence
 */
export function updateMe(profileChange: ProfileChange, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Me;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me", oazapfts.json({
        ...opts,
        method: "PATCH",
        body: profileChange
    })));
}
/**
 * Answer confirmation_required; it holds for ten minutes
 */
export function confirm(proof: Proof, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/confirm", oazapfts.json({
        ...opts,
        method: "POST",
        body: proof
    })));
}
/**
 * Count what deleting the account would take away
 */
export function previewDeleteMe(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Departure;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/delete", {
        ...opts
    }));
}
/**
 * Delete the account and all of its media
 */
export function deleteMe(confirmation: Confirmation, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/delete", oazapfts.json({
        ...opts,
        method: "POST",
        body: confirmation
    })));
}
/**
 * List the phones that back up
 */
export function listDevices(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsDevice;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/devices", {
        ...opts
    }));
}
/**
 * Set up a phone
 */
export function createDevice(settings: Settings, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: DeviceLogin;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/devices", oazapfts.json({
        ...opts,
        method: "POST",
        body: settings
    })));
}
/**
 * Let in a Nextcloud app that waits for its login
 */
export function grantDevice(deviceGrant: DeviceGrant, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/devices/grant", oazapfts.json({
        ...opts,
        method: "POST",
        body: deviceGrant
    })));
}
/**
 * Revoke a device; its photos stay
 */
export function removeDevice(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/me/devices/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Rename a device, or change its album
 */
export function updateDevice(id: string, change: Change, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/me/devices/${encodeURIComponent(id)}`, oazapfts.json({
        ...opts,
        method: "PATCH",
        body: change
    })));
}
/**
 * Replace a device's password
 */
export function renewDevicePassword(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: DeviceLogin;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/me/devices/${encodeURIComponent(id)}/password`, {
        ...opts,
        method: "POST"
    }));
}
/**
 * Change the email address
 */
export function changeEmail(emailChange: EmailChange, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Me;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/email", oazapfts.json({
        ...opts,
        method: "POST",
        body: emailChange
    })));
}
/**
 * Say that the user is here; send it every 30 seconds
 */
export function heartbeat(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/heartbeat", {
        ...opts,
        method: "POST"
    }));
}
/**
 * Change the password, and end the other sessions
 */
export function changePassword(passwordChange: PasswordChange, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/password", oazapfts.json({
        ...opts,
        method: "POST",
        body: passwordChange
    })));
}
/**
 * Learn whether the caller has people on
 */
export function getPeopleSetting(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PeopleSetting;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/people", {
        ...opts
    }));
}
/**
 * Turn people off, which erases them, or on again
 */
export function switchPeople(peopleSetting: PeopleSetting, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/people", oazapfts.json({
        ...opts,
        method: "PUT",
        body: peopleSetting
    })));
}
/**
 * Say that links and tokens were reviewed after a restore
 */
export function finishReview(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/reviewed", {
        ...opts,
        method: "POST"
    }));
}
/**
 * Read how the account is protected
 */
export function getSecurity(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Security;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/security", {
        ...opts
    }));
}
/**
 * End every session but this one
 */
export function endOtherSessions(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/sessions", {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * List where the account is logged in
 */
export function listSessions(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsSession;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/sessions", {
        ...opts
    }));
}
/**
 * End a session
 */
export function endSession(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/me/sessions/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * List the API tokens
 */
export function listTokens(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsApiToken;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/tokens", {
        ...opts
    }));
}
/**
 * Create an API token
 */
export function createToken(tokenRequest: TokenRequest, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: IssuedToken;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/tokens", oazapfts.json({
        ...opts,
        method: "POST",
        body: tokenRequest
    })));
}
/**
 * Revoke an API token
 */
export function revokeToken(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/me/tokens/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Turn two-step login off
 */
export function disableTotp(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/totp", {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Get a secret for an authenticator app
 */
export function setUpTotp(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: TotpSetup;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/totp", {
        ...opts,
        method: "POST"
    }));
}
/**
 * Turn two-step login on, and end the other sessions
 */
export function enableTotp(totpCode: TotpCode, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: RecoveryCodes;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/totp/enable", oazapfts.json({
        ...opts,
        method: "POST",
        body: totpCode
    })));
}
/**
 * Replace the recovery codes
 */
export function renewRecoveryCodes(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: RecoveryCodes;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/me/totp/recovery-codes", {
        ...opts,
        method: "POST"
    }));
}
/**
 * List a shelf or an album by capture time
 */
export function listMedia({ albumId, shelf, stacked, household, withoutMine, limit, cursor, month, skip }: {
    albumId?: string;
    shelf?: "library" | "favourites" | "archive" | "trash";
    stacked?: boolean;
    household?: boolean;
    withoutMine?: boolean;
    limit?: number;
    cursor?: string;
    month?: string;
    skip?: number;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageMediumSummary;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media${QS.query(QS.form({
        albumId,
        shelf,
        stacked,
        household,
        withoutMine,
        limit,
        cursor,
        month,
        skip
    }))}`, {
        ...opts
    }));
}
/**
 * Give media a date each, or put back those that were read
 */
export function setDates(dates: Dates, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/dates", oazapfts.json({
        ...opts,
        method: "POST",
        body: dates
    })));
}
/**
 * Read the dates of one's own media, leaving out the unknown
 */
export function lookUpDates(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Dates;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/dates/lookup", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Delete media in the trash for good
 */
export function deleteMedia(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/delete", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Put back details that were read
 */
export function setDetails(details: Details, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/details", oazapfts.json({
        ...opts,
        method: "POST",
        body: details
    })));
}
/**
 * Read some details of one's own media, to put them back later
 */
export function lookUpDetails(detailSelection: DetailSelection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Details;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/details/lookup", oazapfts.json({
        ...opts,
        method: "POST",
        body: detailSelection
    })));
}
/**
 * Change what is known of media, never their originals
 */
export function editMedia(mediaEdit: MediaEdit, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/edit", oazapfts.json({
        ...opts,
        method: "POST",
        body: mediaEdit
    })));
}
/**
 * Read several media in full, leaving out the unknown
 */
export function lookUpMedia(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsMedium;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/lookup", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Count a shelf or an album by month
 */
export function listMonths({ albumId, shelf, stacked, household, withoutMine }: {
    albumId?: string;
    shelf?: "library" | "favourites" | "archive" | "trash";
    stacked?: boolean;
    household?: boolean;
    withoutMine?: boolean;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsMonthCount;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/months${QS.query(QS.form({
        albumId,
        shelf,
        stacked,
        household,
        withoutMine
    }))}`, {
        ...opts
    }));
}
/**
 * List what was taken on this day in earlier years
 */
export function listOnThisDay(date: string, { household, withoutMine, limit, cursor }: {
    household?: boolean;
    withoutMine?: boolean;
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageMediumSummary;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/on-this-day${QS.query(QS.form({
        date,
        household,
        withoutMine,
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Bring media back from the trash
 */
export function restoreMedia(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/restore", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Go back to what the sidecars or the originals say
 */
export function revertDetails(detailSelection: DetailSelection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/revert", oazapfts.json({
        ...opts,
        method: "POST",
        body: detailSelection
    })));
}
/**
 * Copy other people's media into the caller's library
 */
export function saveMedia(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsSaved;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/save", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Move media to the trash, for 30 days
 */
export function trashMedia(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/media/trash", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Read a medium in full
 */
export function getMedium(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Medium;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}`, {
        ...opts
    }));
}
/**
 * Delete for good the files that this one replaced when it was retagged
 */
export function deleteEarlierFiles(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/earlier-files`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * List who is in the caller's or a partner's medium
 */
export function listFaces(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsFace;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/faces`, {
        ...opts
    }));
}
/**
 * Say whose a face is, or add one; safe to repeat
 */
export function markFace(id: string, marking: Marking, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsFace;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/faces`, oazapfts.json({
        ...opts,
        method: "POST",
        body: marking
    })));
}
/**
 * Read a face as a small square JPEG
 */
export function getPortrait(id: string, faceId: string, { version }: {
    version?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: string;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/faces/${encodeURIComponent(faceId)}/portrait${QS.query(QS.form({
        version
    }))}`, {
        ...opts
    }));
}
/**
 * Read one's own medium's XMP sidecar, as it was sent
 */
export function getSidecar(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Sidecar;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/sidecar`, {
        ...opts
    }));
}
/**
 * Keep an XMP sidecar whole, and apply it once the medium has been read; safe to repeat
 */
export function putSidecar(id: string, sidecar: Sidecar, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/sidecar`, oazapfts.json({
        ...opts,
        method: "PUT",
        body: sidecar
    })));
}
/**
 * Read the text in the caller's or a partner's picture
 */
export function listLines(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsLine;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/text`, {
        ...opts
    }));
}
/**
 * Choose a stack's top, and return where its media stood
 */
export function putOnTop(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Placements;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/top`, {
        ...opts,
        method: "POST"
    }));
}
/**
 * Render one's own photo without its edits, to crop it
 */
export function getUnedited(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Unedited;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/media/${encodeURIComponent(id)}/unedited`, {
        ...opts
    }));
}
/**
 * List invitations, and what others have done in shared albums
 */
export function listNews(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: News;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/news", {
        ...opts
    }));
}
/**
 * Mark the news as read, on all devices
 */
export function markNewsRead(newsRead: NewsRead, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/news/read", oazapfts.json({
        ...opts,
        method: "POST",
        body: newsRead
    })));
}
/**
 * Count the news that is unread
 */
export function countUnreadNews(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Unread;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/news/unread", {
        ...opts
    }));
}
/**
 * List partners, and the offers that wait for an answer
 */
export function listPartners(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsPartnership;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/partners", {
        ...opts
    }));
}
/**
 * Offer the library to a user
 */
export function offerLibrary(newPartner: NewPartner, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: Partnership;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/partners", oazapfts.json({
        ...opts,
        method: "POST",
        body: newPartner
    })));
}
/**
 * End a partnership, or withdraw or decline an offer
 */
export function endPartner(userId: string, { direction }: {
    direction?: "given" | "received";
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/partners/${encodeURIComponent(userId)}${QS.query(QS.form({
        direction
    }))}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Change what a partner may see and do
 */
export function updatePartner(userId: string, termsChange: TermsChange, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Partnership;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/partners/${encodeURIComponent(userId)}`, oazapfts.json({
        ...opts,
        method: "PATCH",
        body: termsChange
    })));
}
/**
 * Accept a user's library
 */
export function acceptPartner(userId: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/partners/${encodeURIComponent(userId)}/accept`, {
        ...opts,
        method: "POST"
    }));
}
/**
 * List the caller's people: the named, then the most photographed
 */
export function listPeople({ household, withoutMine, hidden, limit, cursor }: {
    household?: boolean;
    withoutMine?: boolean;
    hidden?: boolean;
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PagePerson;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/people${QS.query(QS.form({
        household,
        withoutMine,
        hidden,
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * List unnamed people who may be named ones
 */
export function listSuggestions({ personId }: {
    personId?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsSuggestion;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/people/suggestions${QS.query(QS.form({
        personId
    }))}`, {
        ...opts
    }));
}
/**
 * Read a person
 */
export function getPerson(id: string, { household, withoutMine }: {
    household?: boolean;
    withoutMine?: boolean;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Person;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/people/${encodeURIComponent(id)}${QS.query(QS.form({
        household,
        withoutMine
    }))}`, {
        ...opts
    }));
}
/**
 * Name or hide a person, or name one of a partner's
 */
export function editPerson(id: string, personEdit: PersonEdit, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Person;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/people/${encodeURIComponent(id)}`, oazapfts.json({
        ...opts,
        method: "PATCH",
        body: personEdit
    })));
}
/**
 * Say that another is not this person
 */
export function keepPeopleApart(id: string, otherPerson: OtherPerson, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Person;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/people/${encodeURIComponent(id)}/apart`, oazapfts.json({
        ...opts,
        method: "POST",
        body: otherPerson
    })));
}
/**
 * Make others this person; safe to repeat
 */
export function mergePeople(id: string, otherPeople: OtherPeople, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Person;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/people/${encodeURIComponent(id)}/merge`, oazapfts.json({
        ...opts,
        method: "POST",
        body: otherPeople
    })));
}
/**
 * Say that this person is not in these media
 */
export function removeFromPerson(id: string, selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Person;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/people/${encodeURIComponent(id)}/remove`, oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * List the cities of the caller's media, the most photographed first
 */
export function listPlaces({ household, withoutMine }: {
    household?: boolean;
    withoutMine?: boolean;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsVisitedPlace;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/places${QS.query(QS.form({
        household,
        withoutMine
    }))}`, {
        ...opts
    }));
}
/**
 * Group the caller's media for a map, whose bounds may cross the antimeridian
 */
export function listClusters({ household, withoutMine, bounds, zoom }: {
    household?: boolean;
    withoutMine?: boolean;
    bounds?: string;
    zoom?: number;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsCluster;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/places/clusters${QS.query(QS.form({
        household,
        withoutMine,
        bounds,
        zoom
    }))}`, {
        ...opts
    }));
}
/**
 * Find cities anywhere by name
 */
export function findTowns({ q }: {
    q?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsTown;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/places/towns${QS.query(QS.form({
        q
    }))}`, {
        ...opts
    }));
}
/**
 * Search the caller's media, newest first or by relevance
 */
export function searchMedia({ household, withoutMine, q, $from, to, kind, favourite, bounds, placeId, personId, camera, lens, tag, stars, $type, stacked, order, like, unlikely, explain, limit, cursor }: {
    household?: boolean;
    withoutMine?: boolean;
    q?: string;
    $from?: string;
    to?: string;
    kind?: "photo" | "video";
    favourite?: boolean;
    bounds?: string;
    placeId?: string;
    personId?: string[];
    camera?: string;
    lens?: string;
    tag?: string[];
    stars?: number;
    $type?: "screenshot" | "raw" | "live" | "panorama";
    stacked?: boolean;
    order?: "newest" | "relevance";
    like?: string;
    unlikely?: boolean;
    explain?: boolean;
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: SearchResults;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/search${QS.query(QS.form({
        household,
        withoutMine,
        q,
        "from": $from,
        to,
        kind,
        favourite,
        bounds,
        placeId,
        camera,
        lens,
        stars,
        "type": $type,
        stacked,
        order,
        like,
        unlikely,
        explain,
        limit,
        cursor
    }), QS.explode({
        personId,
        tag
    }))}`, {
        ...opts
    }));
}
/**
 * List the caller's 300 commonest cameras, lenses and tags
 */
export function listFacets({ household, withoutMine }: {
    household?: boolean;
    withoutMine?: boolean;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Facets;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/search/facets${QS.query(QS.form({
        household,
        withoutMine
    }))}`, {
        ...opts
    }));
}
/**
 * List some things that the caller's pictures show
 */
export function listThings({ household, withoutMine, language }: {
    household?: boolean;
    withoutMine?: boolean;
    language?: "en" | "ko";
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsThing;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/search/things${QS.query(QS.form({
        household,
        withoutMine,
        language
    }))}`, {
        ...opts
    }));
}
/**
 * List the caller's saved searches, by title
 */
export function listSavedSearches(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsListedSearch;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/searches", {
        ...opts
    }));
}
/**
 * Save a search as an album
 */
export function saveSearch(searchToSave: SearchToSave, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 201;
        data: SavedSearch;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/searches", oazapfts.json({
        ...opts,
        method: "POST",
        body: searchToSave
    })));
}
/**
 * Remove a saved search, and none of its media
 */
export function removeSavedSearch(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/searches/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Change a saved search
 */
export function replaceSavedSearch(id: string, searchToSave: SearchToSave, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: SavedSearch;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/searches/${encodeURIComponent(id)}`, oazapfts.json({
        ...opts,
        method: "PUT",
        body: searchToSave
    })));
}
/**
 * List the links to selections, the newest first
 */
export function listSelectionLinks({ limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageSelectionLink;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/selection-links${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Get a link to some media, without an album; safe to repeat
 */
export function createSelectionLink(newSelectionLink: NewSelectionLink, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: SelectionLink;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/selection-links", oazapfts.json({
        ...opts,
        method: "POST",
        body: newSelectionLink
    })));
}
/**
 * Describe the server
 */
export function getServer(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ServerInfo;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/server", {
        ...opts
    }));
}
/**
 * Make one stack of media, and return where they stood
 */
export function stackMedia(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Placements;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/stacks", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Read what a list holds of each medium's stack
 */
export function lookUpStacks(stackLookup: StackLookup, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsStack;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/stacks/lookup", oazapfts.json({
        ...opts,
        method: "POST",
        body: stackLookup
    })));
}
/**
 * Put media back where they stood among the stacks
 */
export function placeMedia(placements: Placements, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Placements;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/stacks/place", oazapfts.json({
        ...opts,
        method: "POST",
        body: placements
    })));
}
/**
 * Unstack media, and return where they stood
 */
export function unstackMedia(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Placements;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/stacks/remove", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * List the caller's commonest tags, with their parents
 */
export function listTags(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsFacetValue;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/tags", {
        ...opts
    }));
}
/**
 * Delete everything in the trash for good
 */
export function emptyTrash(opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/trash", {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * List all that is in the trash, 10,000 to a page
 */
export function listTrash({ cursor }: {
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageTrashedMedium;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/trash${QS.query(QS.form({
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Delete for good those that are still in the trash
 */
export function deleteTrashed(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Deleted;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/trash/delete", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * List the uploads that aren't finished
 */
export function listUploads({ limit, cursor }: {
    limit?: number;
    cursor?: string;
} = {}, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: PageUnfinished;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/uploads${QS.query(QS.form({
        limit,
        cursor
    }))}`, {
        ...opts
    }));
}
/**
 * Reserve storage for files, and get URLs to PUT them to
 */
export function reserveUploads(reservation: Reservation, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsItem;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/uploads", oazapfts.json({
        ...opts,
        method: "POST",
        body: reservation
    })));
}
/**
 * Learn which files the library holds, and change nothing
 */
export function checkUploads(hashes: Hashes, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: Checked;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/uploads/check", oazapfts.json({
        ...opts,
        method: "POST",
        body: hashes
    })));
}
/**
 * Turn uploads into media; safe to repeat
 */
export function completeUploads(completion: Completion, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsItem;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/uploads/complete", oazapfts.json({
        ...opts,
        method: "POST",
        body: completion
    })));
}
/**
 * Apply sidecars to processed media; safe to repeat
 */
export function describeUploads(descriptions: Descriptions, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/uploads/describe", oazapfts.json({
        ...opts,
        method: "POST",
        body: descriptions
    })));
}
/**
 * Learn what became of uploaded media, in order
 */
export function getReceipts(selection: Selection, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: ItemsReceipt;
    } | {
        status: number;
        data: Problem;
    }>("/api/v1/uploads/receipts", oazapfts.json({
        ...opts,
        method: "POST",
        body: selection
    })));
}
/**
 * Release a reservation
 */
export function cancelUpload(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 204;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/uploads/${encodeURIComponent(id)}`, {
        ...opts,
        method: "DELETE"
    }));
}
/**
 * Get fresh URLs for the parts that are missing
 */
export function getUpload(id: string, opts?: Oazapfts.RequestOpts) {
    return oazapfts.ok(oazapfts.fetchJson<{
        status: 200;
        data: MissingParts;
    } | {
        status: number;
        data: Problem;
    }>(`/api/v1/uploads/${encodeURIComponent(id)}`, {
        ...opts
    }));
}
