export { FileTree } from '../files/tree/FileTree.tsx';
