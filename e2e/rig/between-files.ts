// Test files share a process, so none may leave its clock or environment to the next.
import { afterAll, vi } from 'vitest';

afterAll(() => void vi.useRealTimers().unstubAllEnvs());
