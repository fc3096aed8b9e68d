package account

import (
	"context"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/pquerna/otp/hotp"
	"github.com/pquerna/otp/totp"
	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/kit/qrcode"
	"albumen/internal/store/db"
)

const (
	stepSeconds   = 30
	recoveryCodes = 10

	// Wrong codes are counted in the account's row, so a guesser gains nothing from more addresses or more instances.
	freeGuesses = 5
	firstLock   = 30 * time.Second // doubles with each further wrong code
	longestLock = time.Hour
)

var (
	errCodeRequired = fault.New(fault.Unauthorized, "totp_required",
		"Send the code of your authenticator app, or a recovery code, as totp.")
	errTOTPIsOn  = fault.New(fault.Conflict, "totp_enabled", "Two-step login is on already. Turn it off first.")
	errTOTPIsOff = fault.New(fault.Conflict, "totp_not_set_up", "Set up two-step login first.")
)

func wrongCode(kind fault.Kind) *fault.Error {
	return fault.New(kind, "invalid_totp", "That code is wrong or was used already. Try the next one, and check the device's clock.")
}

// TOTPSetup is what an authenticator app needs.
type TOTPSetup struct {
	Secret string `json:"secret" doc:"Base32, for typing"`
	URI    string `json:"uri" doc:"An otpauth: URI"`
	QRCode []byte `json:"qrCode" doc:"The URI as a PNG, with no margin"`
}

// SetUpTOTP makes a secret, which logins ask for only after EnableTOTP.
func (a *Accounts) SetUpTOTP(ctx context.Context, who Principal) (setup TOTPSetup, err error) {
	user, err := a.User(ctx, who.UserID)
	if err != nil {
		return setup, err
	}
	key, err := totp.Generate(totp.GenerateOpts{Issuer: "Albumen", AccountName: user.Email})
	if err != nil {
		return setup, err
	}
	err = a.Gravely(ctx, who, func(tx *db.Tx) error {
		if err := tx.Exec("DELETE FROM second_factors WHERE user_id = ? AND enabled = 0", who.UserID); err != nil {
			return err
		}
		err := insertFactor(tx, who.UserID, key.Secret(), false)
		if db.IsDuplicate(err) {
			return errTOTPIsOn
		}
		return err
	})
	if err != nil {
		return setup, err
	}
	picture, err := qrcode.PNG(key.URL())
	return TOTPSetup{Secret: key.Secret(), URI: key.URL(), QRCode: picture}, err
}

func insertFactor(tx *db.Tx, userID, secret string, enabled bool) error {
	return tx.Exec("INSERT INTO second_factors (user_id, secret, enabled, last_step, failures, locked_until) VALUES (?, ?, ?, 0, 0, 0)",
		userID, secret, enabled)
}

// EnableTOTP turns the second factor on once a code shows that the app has it, and ends the other sessions.
func (a *Accounts) EnableTOTP(ctx context.Context, who Principal, code string) (recovery []string, err error) {
	err = a.Gravely(ctx, who, func(tx *db.Tx) error {
		factor, err := secondFactorOf(tx, who.UserID)
		switch {
		case db.IsNoRows(err):
			return errTOTPIsOff
		case err != nil:
			return err
		case factor.enabled:
			return errTOTPIsOn
		case !factor.take(plainCode(code)):
			return wrongCode(fault.Invalid)
		}
		err = tx.Exec("UPDATE second_factors SET enabled = 1, last_step = ? WHERE user_id = ?", factor.lastStep, who.UserID)
		if err != nil {
			return err
		}
		recovery, err = replaceRecoveryCodes(tx, who.UserID)
		if err != nil {
			return err
		}
		return endOtherSessions(tx, who)
	})
	return recovery, err
}

// DisableTOTP removes the second factor and its recovery codes.
func (a *Accounts) DisableTOTP(ctx context.Context, who Principal) error {
	return a.Gravely(ctx, who, func(tx *db.Tx) error { return endFactor(tx, who.UserID) })
}

// RenewRecoveryCodes replaces all of the recovery codes.
func (a *Accounts) RenewRecoveryCodes(ctx context.Context, who Principal) (recovery []string, err error) {
	err = a.Gravely(ctx, who, func(tx *db.Tx) error {
		if err := need(tx.Conn, errTOTPIsOff, "SELECT 1 FROM second_factors WHERE user_id = ? AND enabled = 1", who.UserID); err != nil {
			return err
		}
		recovery, err = replaceRecoveryCodes(tx, who.UserID)
		return err
	})
	return recovery, err
}

// replaceRecoveryCodes makes new codes. Each has 80 random bits, too many to find by brute force from its stored digest.
func replaceRecoveryCodes(tx *db.Tx, userID string) ([]string, error) {
	if err := deleteRows(tx, userID, "recovery_codes"); err != nil {
		return nil, err
	}
	codes, rows := make([]string, recoveryCodes), make([][]any, recoveryCodes)
	for i := range codes {
		code := plainCode(id.Secret())[:16]
		codes[i], rows[i] = code[:4]+"-"+code[4:8]+"-"+code[8:12]+"-"+code[12:], []any{userID, recoveryDigest(userID, code)}
	}
	if err := tx.Insert("recovery_codes (user_id, digest)", rows, ""); err != nil {
		return nil, err
	}
	return codes, recordFactor(tx, userID)
}

// No recovery code has these digits, so one that was typed is a letter misread from paper.
var misread = strings.NewReplacer("0", "o", "1", "l", "8", "b", "9", "g")

func recoveryDigest(userID, code string) string { return id.Digest(userID + misread.Replace(code)) }

// plainCode removes what people and keyboards add to a code: spaces, dashes, capitals and wide forms.
func plainCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(typed))
}

type secondFactor struct {
	secret                string
	enabled               bool
	failures              int
	lastStep, lockedUntil int64
}

func secondFactorOf(tx *db.Tx, userID string) (f secondFactor, err error) {
	err = tx.Row("SELECT secret, enabled, failures, last_step, locked_until FROM second_factors WHERE user_id = ?", userID).
		Scan(&f.secret, &f.enabled, &f.failures, &f.lastStep, &f.lockedUntil)
	return f, err
}

// take accepts the code of the current time step or of the one before or after. That code and all earlier ones are then spent.
func (f *secondFactor) take(code string) bool {
	now := time.Now().Unix() / stepSeconds
	for step := now + 1; step >= now-1 && step > f.lastStep; step-- {
		if hotp.Validate(code, uint64(step), f.secret) {
			f.lastStep = step
			return true
		}
	}
	return false
}

func hasSecondFactor(tx *db.Tx, userID string) (bool, error) {
	return tx.Exists("SELECT 1 FROM second_factors WHERE user_id = ? AND enabled = 1", userID)
}

// spendCode takes a code of a user who has a second factor, in that user's transaction.
// A wrong code gives a refusal of the given kind and no error, because its count has to be committed.
func spendCode(tx *db.Tx, userID, typed string, kind fault.Kind) (refusal, err error) {
	code := plainCode(typed)
	if code == "" {
		return nil, errCodeRequired
	}
	factor, err := secondFactorOf(tx, userID)
	if err != nil {
		return nil, err
	}
	// Recovery codes can't be guessed, so they also open an account that someone else's guesses have locked.
	recovered, err := tx.Count("DELETE FROM recovery_codes WHERE user_id = ? AND digest = ?", userID, recoveryDigest(userID, code))
	if err != nil {
		return nil, err
	}
	if recovered > 0 {
		if err := recordFactor(tx, userID); err != nil {
			return nil, err
		}
	}
	wait := time.Until(db.Time(factor.lockedUntil))
	locked := wait > 0 && wait <= longestLock+clockSkew
	switch {
	case recovered == 0 && locked:
		return nil, fault.New(fault.RateLimited, "rate_limited",
			"Too many wrong codes. Try again in %.0f seconds, or use a recovery code.", math.Ceil(wait.Seconds())).After(wait)
	case recovered == 1 || factor.take(code):
		factor.failures, factor.lockedUntil = 0, 0
	default:
		refusal = wrongCode(kind).After(factor.countFailure())
	}
	return refusal, tx.Exec("UPDATE second_factors SET last_step = ?, failures = ?, locked_until = ? WHERE user_id = ?",
		factor.lastStep, factor.failures, factor.lockedUntil, userID)
}

// countFailure returns the length of the lock that a wrong code begins, if any.
func (f *secondFactor) countFailure() time.Duration {
	f.failures++
	if f.failures < freeGuesses {
		return 0
	}
	lock := min(firstLock<<min(f.failures-freeGuesses, 10), longestLock)
	f.lockedUntil = db.After(lock)
	return lock
}
