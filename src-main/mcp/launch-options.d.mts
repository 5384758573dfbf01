export function launchOptions(): { executablePath: string | undefined; args: string[] };
