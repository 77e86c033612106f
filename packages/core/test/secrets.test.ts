import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../src/util/secrets.ts";

// Each secret is between ⟦ and ⟧. All are made up.
const SECRETS = `
The password for the staging DB is ⟦Tr0ub4dor&3⟧
The password for db.example.com is ⟦Tr0ub4dor&3⟧, so use that.
The password I use at work is ⟦Summer2024!⟧
My password is ⟦swordfish⟧.
My password's ⟦hunter2⟧
The wifi password is now ⟦sunny-meadow-42⟧ again
I changed my password to ⟦hunter22⟧ today
Log in as admin with password ⟦hunter22⟧ and look
Use ⟦hunter22⟧ as the password.
⟦Tr0ub4dor&3⟧ is my password
My password is: “⟦Tr0ub4dor&3⟧”
The password is "⟦open sesame⟧" for now
My passphrase is ⟦correct horse battery staple⟧.
Seed phrase: ⟦witch collapse practice feed shame open despair creek road again ice least⟧
Password (staging): ⟦hunter22⟧
Password for staging: ⟦hunter22⟧
password - ⟦hunter22⟧
pw: ⟦hunter22⟧
user: admin, pass: ⟦hunter22⟧
password: ⟦123456⟧
password: ⟦$uperS3cret⟧
password: ⟦P@ssw0rd.1⟧
**Password:** ⟦Tr0ub4dor&3⟧
**Password**: \`⟦Tr0ub4dor&3⟧\`
The password is **⟦Tr0ub4dor&3⟧**.
| Password | ⟦Tr0ub4dor&3⟧ |
<password>⟦hunter22⟧</password>
password: ⟦Größe2024!⟧
Das Passwort für den Server lautet ⟦Größe2024!⟧
Mein WLAN-Passwort ist ⟦Sommer2024⟧.
Le mot de passe du wifi est « ⟦été2024⟧ »
Mot de passe : ⟦Soleil123⟧
Mi contraseña es ⟦niño1234⟧
Пароль от сервера: ⟦Привет123⟧
Мой пароль — ⟦qwerty123⟧
我的密码是⟦abc12345⟧，别告诉别人
数据库密码：⟦春天2024!⟧
密码⟦abc12345⟧
パスワードは⟦sakura2024⟧です
パスワードは「⟦さくらさく⟧」です
비밀번호는 ⟦hangul123!⟧입니다
मेरा पासवर्ड ⟦delhi@123⟧ है
DB_PASS=⟦Tr0ub4dor&3⟧
export SMTP_PASS="⟦two words⟧"
PGPASSWORD=⟦postgres⟧ psql
MYSQL_PWD=⟦hunter⟧
DB_PASSWORD_PROD=⟦hunter22⟧
SECRET_KEY=⟦d8f7a6b5c4e3d2f1a0b9c8d7e6f5a4b3⟧
STRIPE_KEY=⟦d8f7a6b5c4e3d2f1⟧
APP_KEY=⟦base64:q1W2e3R4t5Y6u7I8o9P0+/==⟧
JWT_SECRET=⟦my-own-words⟧
BOT_TOKEN=⟦123456789:AAq1W2e3R4t5Y6u7⟧
{"apiKey": "⟦a1b2c3d4e5⟧", "dbPassword":"⟦hunter⟧"}
'password' => '⟦hunter⟧',
Server=db;Password=⟦hunter22⟧;Database=app
https://example.com/?api_key=⟦a1b2c3d4e5⟧&page=2
My API key is ⟦3f9c2a71-be04-4c1d-9a55-0d2f6a90be11⟧
The token for the registry is ⟦q1W2e3R4t5Y6u7I8⟧.
X-Api-Key: ⟦q1W2e3R4t5Y6⟧
Authorization: Basic ⟦YWRtaW46VHIwdWI0ZG9yMw==⟧
Authorization: Token ⟦9944b09199c62bcf9418⟧
Cookie: ⟦session=q1W2e3R4t5Y6; theme=dark⟧
curl -s -u admin:⟦hunter⟧ https://example.com
mysql -u root -p⟦hunter⟧ app
deploy --password ⟦hunter22⟧ --force
redis://:⟦p@ss⟧@cache:6379
My card is ⟦4111 1111 1111 1111⟧ 12/28, CVV ⟦123⟧
⟦5555-5555-5555-4444⟧ or ⟦3782 822463 10005⟧ or ⟦4012888888881881⟧.
卡号是⟦4111111111111111⟧
My PIN is ⟦4821⟧
Call 1234 5678 ⟦5555 5555 5555 4444⟧
The door code is ⟦4821#⟧
Pay to ⟦DE89 3704 0044 0532 0130 00⟧ please
My SSN is ⟦078-05-1120⟧`;

const ORDINARY = `
Sets max_token=128000 for long jobs
Set max token: 128000 for long jobs
MAX_TOKENS=4096 and TOKEN_LIMIT=200k
The token limit is 128k
The database password is $DB_PASSWORD, from the shell
DB_PASS=\${DB_PASS} and API_KEY=$(pass show api) and TOKEN=%TOKEN%
password: \${{ secrets.DB_PASSWORD }}
The token is GITHUB_TOKEN
GIT_TOKEN is the password
apiKey: process.env.OPENAI_API_KEY
password = os.environ["DB_PASSWORD"]
const token = getToken();
password: string;
API_KEY=<your key>
API_KEY=your-api-key-here
password: ********
postgres://app:$DB_PASSWORD@db/app
Authorization: Bearer $ACCESS_TOKEN
The deploy token is ~/.config/deploy/token
Our private key is ~/.ssh/id_ed25519
The private key is C:\\keys\\prod2024.pem
SSH_KEY=/etc/ssh/ssh_host_ed25519_key
PASSWORD_FILE=/run/secrets/db1
The API key is op://work/openai/key1
My SSH key is id_ed25519
PWD=/home/ana
The accent design token is blue-500
The token is --color-primary-500, and the other token is #1a2b3c
Design token: color.brand.500
The spacing token is space-2xl
Tracks work in ticket 3f9c2a71-be04-4c1d-9a55-0d2f6a90be11
The idempotency key is 3f9c2a71-be04-4c1d-9a55-0d2f6a90be11
The Jira key is PROJ-1234
SORT_KEY=created_at and LEADER_KEY=space and primary_key=id
The key is consistency.
The secret is 30 minutes of kneading
Commit 9d2452c1f0e8a7b6c5d4e3f2a1b0c9d8e7f6a5b4 broke it
My password is long
The password is required.
The token is expired
My password manager is 1Password
Uses 1Password as the password manager
The password for staging is in 1Password
The password is stored in Bitwarden.
Minimum password length is 12
Sets the password to 16 characters
PASSWORD_MIN_LENGTH=1024
Send the password to ana@example.com
Reset my password and the port is 8080
Changed the password on 2026-03-04
Prefers password hashing with argon2id
My passphrase is kept in a safe
Tests must pass: always run them
Bypass: enabled
Das Passwort ist falsch.
パスワードは1Passwordに保存している
我的密码是在2024年改的
I pin 2024 versions
My GPG signing key is 3AA5C34371567BD2
Pin Node to 20.11, and the LED pin is 13
Likes Basic authentication and basic examples
Order 4111111111111111 hasn't come
4111 1111 1111 1112 fails the check, and 1709251200000 is a time
Call +49 30 1234 5678 9012
The years 2021 2022 2023 2024
Uses sk-learn-style-estimator-classes
Prefers npm_config_registry over flags`;

const lines = (table) => table.trim().split("\n");
const unmarked = (line) => line.replace(/[⟦⟧]/g, "");

test.each(lines(SECRETS))("redacts %s", (line) => {
  expect(redact(unmarked(line))).toBe(line.replace(/⟦.*?⟧/g, "[redacted]"));
});

test.each(["Password:\n⟦hunter22⟧", "The password is:\r\n\r\n```\r\n⟦hunter22⟧\r\n```"])(
  "redacts %j",
  (text) => {
    expect(redact(unmarked(text))).toBe(text.replace(/⟦.*?⟧/g, "[redacted]"));
  },
);

test.each(lines(ORDINARY))("keeps %s", (line) => {
  expect(redact(line)).toBe(line);
});

test("no secret survives among other lines", () => {
  const line = fc.constantFrom(...lines(SECRETS), ...lines(ORDINARY));
  const check = (some) => {
    const secrets = some.join("\n").match(/(?<=⟦).{8,}?(?=⟧)/g) ?? [];
    const result = redact(unmarked(some.join("\n")));
    const ordinary = some.filter((one) => !one.includes("⟦")).join("\n");
    expect(secrets.filter((secret) => result.includes(secret) && !ordinary.includes(secret))).toEqual([]);
  };
  fc.assert(fc.property(fc.array(line), check), { seed: 1, numRuns: 200 });
});

test("redacting twice changes nothing", () => {
  const piece = fc.constantFrom(...unmarked(SECRETS + ORDINARY).split(/(\s|[:=])/), "[redacted]");
  const check = (pieces) => {
    const once = redact(pieces.join(""));
    expect(redact(once)).toBe(once);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 60, size: "max" }), check), { seed: 1, numRuns: 500 });
});
