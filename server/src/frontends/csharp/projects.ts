import { posix } from 'node:path';
import type { Application } from '../../engine/dialect';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import type { Sources } from '../../workspace/sources';
import { extensionOf } from '../catalog';
import { MAX_APPLICATIONS } from '../language';
import { readProject } from './project-file';

/** Which files make up an application, from the `.csproj` files around them. */

interface Project {
  readonly folder: string;
  readonly sources: string[];
  readonly settings: string[];
  readonly references: string[];
  isProgram: boolean;
  isOfTests?: boolean;
}

export function csharpProjects(sources: Sources): (file: string) => readonly Application[] {
  const newProject = (folder: string): Project => ({
    folder,
    sources: [],
    settings: [],
    references: [],
    isProgram: false,
  });
  const projects = new Map<string, Project>();
  for (const file of sources.files().filter((each) => extensionOf(each) === '.csproj')) {
    const { references, isProgram, isOfTests } = readProject(file, sources.read(file) ?? '');
    const project = getOrInsert(projects, posix.dirname(file), newProject);
    project.references.push(...references);
    project.isOfTests ||= isOfTests;
    project.isProgram ||= isProgram;
  }

  // With no project file, a folder that has settings is an application, and all other files are one more.
  const isSettings = (file: string) => /^appsettings.*\.json$/i.test(posix.basename(file));
  const loose = newProject('');
  const projectAt = (folder: string): Project =>
    projects.get(folder) ?? (posix.dirname(folder) === folder ? loose : projectAt(posix.dirname(folder)));
  const settingsFolders = sources.files().flatMap((file) => (isSettings(file) ? posix.dirname(file) : []));
  for (const folder of settingsFolders.filter((each) => projectAt(each) === loose)) {
    projects.set(folder, { ...newProject(folder), references: [loose.folder], isProgram: true });
  }
  const homes = new Map<string, Project>();
  const projectOf = (file: string) => getOrInsert(homes, file, () => projectAt(posix.dirname(file)));
  for (const file of sources.files()) {
    if (extensionOf(file) === '.cs') projectOf(file).sources.push(file);
    else if (isSettings(file)) projectOf(file).settings.push(file);
  }

  const applicationOf = memoizeWeak((root: Project) => {
    const closure = new Set([root]);
    for (const { references } of closure) {
      for (const folder of references) {
        const referenced = folder === loose.folder ? loose : projects.get(folder);
        // A program that references another, as an orchestrator does, runs it as a process of its own.
        if (referenced && !(root.isProgram && referenced.isProgram)) closure.add(referenced);
      }
    }
    const nearest = [...closure].find((project) => project.settings.length > 0)?.settings ?? [];
    const shallowest = Math.min(...nearest.map((file) => posix.dirname(file).length));
    return {
      projects: closure,
      folder: root.folder,
      files: [...closure].flatMap((project) => project.sources),
      settingsFiles: nearest.filter((file) => posix.dirname(file).length === shallowest),
      isOfTests: root.isOfTests,
      owns: (file: string) => projectOf(file) === root,
    };
  });

  const applicationsWith = memoizeWeak((own: Project) => {
    const programs = own.isProgram ? [] : [...projects.values()].filter((each) => each.isProgram).map(applicationOf);
    const users = programs.filter((application) => application.projects.has(own)).slice(0, MAX_APPLICATIONS);
    return users.length > 0 ? users : [applicationOf(own)];
  });
  return (file) => applicationsWith(projectOf(file));
}
