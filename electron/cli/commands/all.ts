import { words } from '../language';
import { examplesText, program } from '../program';
import { addBackupCommands } from './backup';
import { addChannelCommands } from './channels';
import { addEngineCommands } from './engine';
import { addFileCommands } from './files';
import { addHookCommand } from './hook';
import { addHostCommands } from './host';
import { addLogsCommand } from './logs';
import { addProposalCommands } from './proposals';
import { addRecordCommands } from './records';
import { addReviewCommands } from './review';
import { addRunCommands } from './runs';
import { addSettingCommands } from './settings';
import { addTaskCommands } from './tasks';
import { addTokenCommands } from './tokens';
import { addTransferCommands } from './transfer';
import { addWebCommand } from './web';

export function addAllCommands(): void {
  program.commandsGroup(words('Tasks:', '任务：'));
  addTaskCommands();
  addHookCommand();
  addProposalCommands();
  program.commandsGroup(words('Runs:', '运行：'));
  addRunCommands();
  addLogsCommand();
  addRecordCommands();
  addReviewCommands();
  program.commandsGroup(words('Moving tasks:', '迁移任务：'));
  addFileCommands();
  addTransferCommands();
  program.commandsGroup('DSH:');
  addHostCommands();
  program.commandsGroup('Belfry:');
  addEngineCommands();
  addWebCommand();
  addTokenCommands();
  addBackupCommands();
  addSettingCommands();
  addChannelCommands();

  program.addHelpText(
    'after',
    examplesText([
      'add --name Digest --prompt "Summarise new commits" --when "daily 09:00" --workspace .',
      'next "weekly mon,wed 09:00" --zone Asia/Shanghai',
      'runs --problems',
      'add --help',
    ]),
  );
}
